/** The page that lists every channel that one can read, joined or not. */
import { Link } from "@tanstack/react-router";
import { Hash, Plus } from "lucide-react";
import { useState } from "react";
import type { Conversation } from "@/api";
import { addMember } from "@/entities/conversations/actions";
import { ConversationIcon } from "@/entities/conversations/ConversationIcon";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import NewChannelDialog from "@/features/create-conversation/NewChannelDialog";
import { caseFold } from "@/i18n/caseFold";
import { ActionButton } from "@/ui/ActionButton";
import { Badge } from "@/ui/badges";
import { Button } from "@/ui/Button";
import { SearchField } from "@/ui/fields";
import { Page, Row, Rows } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { useText } from "./strings";

export function ChannelsPage() {
  const t = useText();
  const [typed, setTyped] = useState("");
  const [creating, setCreating] = useState(false);
  const channels = useConversations()
    .filter(
      ({ kind, name, topic }) =>
        kind === "channel" && caseFold(`#${name} ${topic}`).includes(caseFold(typed.trim())),
    )
    .sort((a, b) => Number(a.archived) - Number(b.archived) || a.name.localeCompare(b.name));
  return (
    <Page
      title={t("channels")}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
          {t("newChannel")}
        </Button>
      }
    >
      <div className="flex flex-col gap-4">
        <SearchField
          label={t("findChannel")}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Rows>
          {channels.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} />
          ))}
        </Rows>
        {channels.length === 0 && (
          <Empty icon={Hash} title={t("noChannel")} text={t("noChannelHint")} />
        )}
      </div>
      {creating && <NewChannelDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}

function ChannelRow({ channel }: { channel: Conversation }) {
  const t = useText();
  const me = useMe();
  return (
    <Row
      leading={<ConversationIcon conversation={channel} />}
      title={
        <Link
          to="/c/$conversationId"
          params={{ conversationId: channel.id }}
          className="before:absolute before:inset-0 hover:underline"
        >
          {channel.name}
        </Link>
      }
      detail={channel.topic}
    >
      {channel.archived ? (
        <Badge>{t("archived")}</Badge>
      ) : channel.joined ? (
        <Badge tone="good">{t("joined")}</Badge>
      ) : (
        <ActionButton
          className="relative -my-1.25 pointer-coarse:-my-1.5"
          action={() => addMember(channel, me.id)}
        >
          {t("join")}
        </ActionButton>
      )}
    </Row>
  );
}
