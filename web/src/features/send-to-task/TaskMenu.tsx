/** The composer's task menu: send the draft to a task, create a task, or set the active one. */
import { Bot, Check, Crosshair, Plus } from "lucide-react";
import type { Conversation } from "@/api";
import { isOpenTo, useAgentsIn } from "@/entities/agents/queries";
import { useDraft } from "@/entities/drafts/draft";
import { useMe } from "@/entities/members/queries";
import { useInteraction, type TaskDialog } from "@/entities/messages/interaction";
import { useTargets } from "@/entities/targets/queries";
import { Menu, MenuDivider, MenuItem } from "@/ui/Menu";
import type { OpenMenuProps } from "@/ui/MenuButton";
import { useText } from "./strings";

export default function TaskMenu({
  conversation,
  ...menuProps
}: OpenMenuProps & { conversation: Conversation }) {
  const t = useText();
  const me = useMe();
  const { setInteraction } = useInteraction();
  const [{ via }, change] = useDraft(conversation.id);
  const focus = useTargets(conversation).find(({ agent_id }) => agent_id === null);
  const agents = useAgentsIn(conversation.home_id);
  const open = (dialog: TaskDialog) => () => setInteraction({ dialog });
  return (
    <Menu {...menuProps}>
      {focus && (
        <>
          {([undefined, "task_only", "both"] as const).map((how) => (
            <MenuItem
              key={how ?? ""}
              onSelect={() => change({ via: how && { how, taskId: focus.task_id } })}
            >
              <Check className={via?.how === how ? "text-accent" : "invisible"} />
              {t(how ?? "toThread")}
            </MenuItem>
          ))}
          <MenuDivider />
        </>
      )}
      <MenuItem icon={Plus} onSelect={open({ kind: "newTask" })}>
        {t("createTask")}
      </MenuItem>
      {agents.length > 0 && (
        <MenuItem icon={Bot} onSelect={open({ kind: "askInTask" })}>
          {t("ask")}
        </MenuItem>
      )}
      {conversation.kind === "thread" && (
        <MenuItem icon={Crosshair} onSelect={open({ kind: "target" })}>
          {t("setFocus")}
        </MenuItem>
      )}
      {agents
        .filter((agent) => isOpenTo(agent, me.id))
        .map((agent) => (
          <MenuItem key={agent.id} icon={Crosshair} onSelect={open({ kind: "target", agent })}>
            {t("setTarget", agent)}
          </MenuItem>
        ))}
    </Menu>
  );
}
