/** The sidebar's channels and DMs. */
import { Compass, Plus } from "lucide-react";
import { lazy, useState } from "react";
import type { Conversation } from "@/api";
import { ConversationIcon } from "@/entities/conversations/ConversationIcon";
import { useConversationNames } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { Count } from "@/ui/badges";
import { ButtonLink, IconButton } from "@/ui/Button";
import { Lazy } from "@/ui/Lazy";
import { NavButton, NavGroup, NavLink } from "@/ui/nav";
import { useText } from "./strings";

const NewChannelDialog = lazy(() => import("@/features/create-conversation/NewChannelDialog"));
const NewDmDialog = lazy(() => import("@/features/create-conversation/NewDmDialog"));

export function ChannelsNav() {
  const t = useText();
  const [creating, setCreating] = useState(false);
  const channels = useConversations()
    .filter(({ kind, joined, archived }) => kind === "channel" && joined && !archived)
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <NavGroup
      title={t("channels")}
      actions={
        <>
          <ButtonLink to="/channels" variant="quiet" icon={Compass} aria-label={t("browse")} />
          <IconButton icon={Plus} label={t("newChannel")} onClick={() => setCreating(true)} />
        </>
      }
    >
      {channels.map((channel) => (
        <ConversationNavLink key={channel.id} conversation={channel} />
      ))}
      <Lazy>{creating && <NewChannelDialog onClose={() => setCreating(false)} />}</Lazy>
    </NavGroup>
  );
}

export function DmsNav() {
  const t = useText();
  const [creating, setCreating] = useState(false);
  const latest = (dm: Conversation) => Date.parse(dm.last_message_at ?? "") || 0;
  const dms = useConversations()
    .filter(({ kind }) => kind === "dm")
    .sort((a, b) => latest(b) - latest(a));
  return (
    <NavGroup
      title={t("dms")}
      actions={
        dms.length > 0 && (
          <IconButton icon={Plus} label={t("newDm")} onClick={() => setCreating(true)} />
        )
      }
    >
      {dms.map((dm) => (
        <ConversationNavLink key={dm.id} conversation={dm} />
      ))}
      {dms.length === 0 && (
        <NavButton leading={<Plus />} label={t("newDm")} onClick={() => setCreating(true)} />
      )}
      <Lazy>{creating && <NewDmDialog onClose={() => setCreating(false)} />}</Lazy>
    </NavGroup>
  );
}

function ConversationNavLink({ conversation }: { conversation: Conversation }) {
  const t = useText();
  const { id, unread } = conversation;
  return (
    <NavLink
      to="/c/$conversationId"
      params={{ conversationId: id }}
      leading={<ConversationIcon conversation={conversation} />}
      label={useConversationNames(conversation).name}
      strong={unread > 0}
    >
      {unread > 0 && (
        // The count shows late in the open conversation, where a message is usually read at once.
        <span className="flex group-aria-[current=page]:animate-late">
          <Count count={unread} label={t("unread", { count: unread })} />
        </span>
      )}
    </NavLink>
  );
}
