/**
 * A conversation's scrolling messages. It opens at the first unread, and at the end it follows new
 * ones.
 */
import clsx from "clsx";
import { ArrowDown } from "lucide-react";
import { useImperativeHandle, useRef, useState, type ReactNode, type Ref } from "react";
import type { Conversation, Message } from "@/api";
import { useMe } from "@/entities/members/queries";
import { sharesHeading } from "@/entities/messages/grouping";
import { useInteraction } from "@/entities/messages/interaction";
import { useLinkedSeq } from "@/entities/messages/links";
import { canEdit } from "@/entities/messages/permissions";
import type { MessageSlots } from "@/entities/messages/slots";
import { useFormats } from "@/i18n/formats";
import { Button } from "@/ui/Button";
import { Failed, Loading } from "@/ui/states";
import { firstUnread } from "./scrollPosition";
import { useText } from "./strings";
import { useReading } from "./useReading";

export interface MessageListHandle {
  showLatest(): void;
  editLast(): void;
}

interface Props extends MessageSlots {
  conversation: Conversation;
  start: ReactNode;
  ref: Ref<MessageListHandle>;
}

export function MessageList({ conversation, start, ref, Row, Unsent }: Props) {
  const t = useText();
  const view = useRef<HTMLDivElement>(null);
  const { messages, opened, failure, endIsShown, following, viewProps, showLatest } = useReading(
    conversation,
    view,
  );
  const me = useMe();
  const { setInteraction } = useInteraction();
  useImperativeHandle(ref, () => ({
    showLatest,
    editLast: () =>
      setInteraction({ editingId: messages.findLast((each) => canEdit(each, me.id))?.id }),
  }));
  const inThread = conversation.kind === "thread";
  const startIsShown = messages[0] ? messages[0].seq === 1 : endIsShown;
  const gap = failure ? (
    <Failed error={failure.error} retry={() => void failure.refetch()} />
  ) : (
    <Loading />
  );
  const { unread } = conversation;

  return (
    <div className="relative min-h-0 grow">
      <div
        ref={view}
        role="log"
        aria-label={t("messages")}
        // Pages of history must not be read out as if they were news.
        aria-live={following && opened ? "polite" : "off"}
        aria-busy={!opened}
        tabIndex={0}
        {...viewProps}
        // With a background of its own, Chromium moves what it has drawn and does not draw it anew.
        className="peer absolute inset-0 overflow-x-hidden overflow-y-auto overscroll-contain bg-surface -outline-offset-2 [overflow-anchor:none]"
      >
        <div className={clsx("flex min-h-full flex-col pb-3", !inThread && "justify-end")}>
          {opened && startIsShown ? start : gap}
          <Messages messages={messages} conversation={conversation} Row={Row} />
          {messages.length > 0 && !endIsShown && gap}
          {opened && (endIsShown || following) && (
            <Unsent conversationId={conversation.id} sent={messages} />
          )}
        </div>
      </div>
      {!following && opened && (
        // It makes way for a form among the messages, whose buttons it could cover.
        <div className="pointer-events-none absolute inset-x-0 bottom-3 flex animate-appear justify-center peer-has-[form]:hidden">
          <Button
            variant={unread ? "primary" : "plain"}
            icon={ArrowDown}
            onClick={showLatest}
            className="pointer-events-auto"
          >
            {unread ? t("unread", { count: unread }) : t("latest")}
          </Button>
        </div>
      )}
    </div>
  );
}

function Messages({
  messages,
  conversation,
  Row,
}: Pick<Props, "conversation" | "Row"> & { messages: Message[] }) {
  const t = useText();
  const formats = useFormats();
  // The divider stays where it was at the opening, while the cursor moves on.
  const [dividedAt] = useState(() => firstUnread(conversation));
  const inThread = conversation.kind === "thread";
  const linked = useLinkedSeq(conversation);
  return messages.flatMap((message, index) => {
    const previous = messages[index - 1];
    const newDay = previous ? !formats.sameDay(previous.created_at, message.created_at) : !inThread;
    const isFirstUnread = message.seq === dividedAt;
    return [
      newDay && <Divider key={`day-${message.id}`} label={formats.day(message.created_at)} />,
      isFirstUnread && <Divider key="unread" label={t("new")} accent />,
      <div
        key={message.id}
        data-seq={message.seq}
        aria-current={message.seq === linked || undefined}
        className="aria-current:*:bg-accent-wash aria-current:*:shadow-[inset_3px_0_var(--color-accent)]"
      >
        <Row
          message={message}
          continued={!newDay && !isFirstUnread && sharesHeading(previous, message)}
          inThread={inThread}
        />
      </div>,
    ];
  });
}

function Divider({ label, accent }: { label: string; accent?: boolean }) {
  return (
    <div
      role="separator"
      aria-label={label}
      className={clsx(
        "mx-4 mt-3 flex items-center gap-3 text-xs font-medium before:grow before:border-t after:grow after:border-t md:mx-5",
        accent ? "text-accent before:border-accent/40 after:border-accent/40" : "text-faint",
      )}
    >
      <span className="first-letter:uppercase">{label}</span>
    </div>
  );
}
