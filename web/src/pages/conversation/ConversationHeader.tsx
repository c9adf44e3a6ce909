/** A conversation's header: its name and topic, and buttons for its board, members and settings. */
import { useQuery } from "@tanstack/react-query";
import { Ellipsis, Handshake, Settings2, SquareKanban, Users } from "lucide-react";
import { lazy, useState } from "react";
import type { Conversation } from "@/api";
import { BindingBadges } from "@/entities/bridges/BindingBadges";
import { ConversationIcon } from "@/entities/conversations/ConversationIcon";
import { useConversationNames } from "@/entities/conversations/names";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { linkToBoard } from "@/entities/tasks/links";
import { Badge } from "@/ui/badges";
import { Button, ButtonLink, IconButton } from "@/ui/Button";
import { Lazy } from "@/ui/Lazy";
import { MenuButton } from "@/ui/MenuButton";
import { PageHeader } from "@/ui/Page";
import type { HeaderDialog } from "./ConversationMenu";
import { useText } from "./strings";

const ConversationMenu = lazy(() => import("./ConversationMenu"));
const GrantsDialog = lazy(() => import("@/features/share-with-agents/GrantsDialog"));
const MembersDialog = lazy(() => import("@/features/manage-conversation/MembersDialog"));
const ChannelDialog = lazy(() => import("@/features/manage-conversation/ChannelDialog"));

export function ConversationHeader({ conversation }: { conversation: Conversation }) {
  const t = useText();
  const [dialog, setDialog] = useState<HeaderDialog>();
  const memberIds = useQuery(memberIdsQuery(conversation.id)).data;
  const shared = { conversation, onClose: () => setDialog(undefined) };
  return (
    <PageHeader
      title={useConversationNames(conversation).name}
      leading={<ConversationIcon conversation={conversation} />}
    >
      {conversation.archived && <Badge>{t("archived")}</Badge>}
      {conversation.kind === "channel" && <BindingBadges channelId={conversation.id} />}
      <p
        title={conversation.topic}
        className="min-w-0 flex-1 truncate ps-1 text-sm text-faint max-sm:hidden"
      >
        {conversation.topic}
      </p>
      <div className="ms-auto flex">
        <ButtonLink
          {...linkToBoard(conversation.id)}
          variant="quiet"
          icon={SquareKanban}
          aria-label={t("tasks")}
        >
          <span className="max-sm:hidden">{t("tasks")}</span>
        </ButtonLink>
        <div className="flex max-sm:hidden">
          <Button
            variant="quiet"
            icon={Users}
            title={t("members")}
            onClick={() => setDialog("members")}
          >
            <span className="sr-only">{t("members")}</span>
            <span className="min-w-2 tabular-nums">{memberIds?.length}</span>
          </Button>
          <IconButton
            icon={Handshake}
            label={t("shareWithAgents")}
            onClick={() => setDialog("grants")}
          />
          {conversation.kind === "channel" && (
            <IconButton
              icon={Settings2}
              label={t("settings")}
              onClick={() => setDialog("settings")}
            />
          )}
        </div>
        <div className="sm:hidden">
          <MenuButton
            icon={Ellipsis}
            label={t("more")}
            menu={(menuProps) => (
              <ConversationMenu conversation={conversation} onChoose={setDialog} {...menuProps} />
            )}
          />
        </div>
      </div>
      <Lazy>
        {dialog === "members" && <MembersDialog {...shared} />}
        {dialog === "grants" && <GrantsDialog {...shared} />}
        {dialog === "settings" && <ChannelDialog {...shared} />}
      </Lazy>
    </PageHeader>
  );
}
