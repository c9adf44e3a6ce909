/** A menu that picks which agents a draft asks, without a mention in its text. */
import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import type { RefObject } from "react";
import type { Conversation } from "@/api";
import { AgentStatus } from "@/entities/agents/AgentStatus";
import { isOpenTo, useAgentsIn } from "@/entities/agents/queries";
import { useDraft } from "@/entities/drafts/draft";
import { grantsQuery } from "@/entities/grants/queries";
import { Avatar } from "@/entities/members/Avatar";
import { useMe, useMembers } from "@/entities/members/queries";
import { Menu, MenuItem, MenuNote } from "@/ui/Menu";
import type { OpenMenuProps } from "@/ui/MenuButton";
import { useText } from "./strings";

interface Props extends OpenMenuProps {
  conversation: Conversation;
  box: RefObject<HTMLTextAreaElement | null>;
}

export default function AskAgentMenu({ conversation, box, ...menuProps }: Props) {
  const t = useText();
  const me = useMe();
  const members = useMembers();
  const [{ askAgentIds: asked }, change] = useDraft(conversation.id);
  const { data: grants = [], isPending } = useQuery(grantsQuery(conversation.id));
  const sharers = grants.filter(({ active, person_id }) => active && person_id === me.id);
  const agents = useAgentsIn(conversation.home_id).filter(
    (agent) => isOpenTo(agent, me.id) || sharers.some((by) => by.owner_id === agent.owner_id),
  );

  function toggle(id: string) {
    change({
      askAgentIds: asked.includes(id) ? asked.filter((old) => old !== id) : [...asked, id],
    });
    box.current?.focus();
  }

  return (
    <Menu {...menuProps}>
      <MenuNote>{t(agents.length > 0 || isPending ? "askHint" : "askNobody")}</MenuNote>
      {agents.map((agent) => (
        <MenuItem key={agent.id} onSelect={() => toggle(agent.id)}>
          <Avatar member={members.get(agent.id)} size="small" />
          <span className="grow truncate">@{agent.handle}</span>
          {asked.includes(agent.id) ? (
            <Check role="img" aria-hidden={false} aria-label={t("asked")} className="text-accent" />
          ) : (
            <AgentStatus agent={agent} />
          )}
        </MenuItem>
      ))}
    </Menu>
  );
}
