/**
 * Shows one message in full: its content, whom it woke, its reactions, its thread and its toolbar.
 */
import { Link } from "@tanstack/react-router";
import { MessageSquareText } from "lucide-react";
import { lazy, memo } from "react";
import type { ThreadSummary } from "@/api";
import { useMe, useMembers } from "@/entities/members/queries";
import { isWrittenBy } from "@/entities/messages/authors";
import { useInteractionState } from "@/entities/messages/interaction";
import { MessageFrame } from "@/entities/messages/MessageFrame";
import type { MessageRowProps } from "@/entities/messages/slots";
import { ThreadActivity } from "@/entities/runs/ThreadActivity";
import { DeliverySnapshot } from "@/entities/wakes/DeliverySnapshot";
import { Reactions } from "@/features/add-reaction/Reactions";
import { SendAsAnswer } from "@/features/answer-decision/SendAsAnswer";
import { SelectionBox } from "@/features/share-messages/Selection";
import { useFormats } from "@/i18n/formats";
import { Lazy } from "@/ui/Lazy";
import { MessageBody } from "./MessageBody";
import { MessageToolbar } from "./MessageToolbar";
import { Notice, Report } from "./Notices";
import { RunLink, TriggerOrigin } from "./origins";
import { useText } from "./strings";

const AddAgents = lazy(() => import("@/features/release-wake/AddAgents"));
const MessageEditor = lazy(() => import("@/features/edit-message/MessageEditor"));

export const MessageRow = memo(function MessageRow({
  message,
  continued,
  inThread,
}: MessageRowProps) {
  const me = useMe();
  const members = useMembers();
  const editing =
    useInteractionState(({ editingId }) => editingId === message.id) && !message.deleted;
  const selecting = useInteractionState(({ selected }) => selected !== undefined);
  if (message.notice === "report") return <Report message={message} />;
  if (message.kind === "system") return <Notice message={message} />;
  return (
    <MessageFrame
      author={members.get(message.author_id ?? "")}
      outsider={message.outsider}
      time={message.created_at}
      continued={continued}
      mentionsMe={message.mention_ids.includes(me.id)}
      aside={<RunLink message={message} />}
    >
      <TriggerOrigin message={message} />
      <div hidden={editing}>
        <MessageBody message={message} />
      </div>
      {editing && (
        <Lazy>
          <MessageEditor message={message} />
        </Lazy>
      )}
      <DeliverySnapshot message={message} />
      {isWrittenBy(message, me.id) &&
        message.verdicts.some(({ reason }) => reason === "not_in_conversation") && (
          <Lazy>
            <AddAgents
              homeId={message.home_id}
              verdicts={message.verdicts}
              messageId={message.id}
            />
          </Lazy>
        )}
      {isWrittenBy(message, me.id) && message.routing_mode === "silent" && !message.deleted && (
        <SendAsAnswer message={message} />
      )}
      <Reactions message={message} />
      {!inThread && message.thread && (
        <ThreadLink homeId={message.home_id} thread={message.thread} />
      )}
      {selecting ? (
        <SelectionBox message={message} />
      ) : (
        <MessageToolbar message={message} inThread={inThread} />
      )}
    </MessageFrame>
  );
});

function ThreadLink({ homeId, thread }: { homeId: string; thread: ThreadSummary }) {
  const t = useText();
  const formats = useFormats();
  if (!thread.last_reply_at) return null;
  return (
    <Link
      to="/c/$conversationId/thread/$threadId"
      params={{ conversationId: homeId, threadId: thread.id }}
      className="-ms-1.5 flex w-fit flex-wrap items-center gap-x-2 rounded-md px-1.5 py-1 text-sm hover:bg-selected pointer-coarse:h-control"
    >
      <MessageSquareText className="text-accent" />
      <span className="font-medium text-accent">{t("replies", { count: thread.reply_count })}</span>
      <span className="text-xs text-faint">{formats.recent(thread.last_reply_at)}</span>
      <ThreadActivity threadId={thread.id} />
    </Link>
  );
}
