/** Shows one's own messages from the moment of sending, until the server's copy replaces them. */
import clsx from "clsx";
import { useEffect } from "react";
import { ApiError, type Message } from "@/api";
import { appendText, useDraft } from "@/entities/drafts/draft";
import { Attachments } from "@/entities/files/Attachments";
import { useMe } from "@/entities/members/queries";
import { sharesHeading } from "@/entities/messages/grouping";
import { MessageFrame } from "@/entities/messages/MessageFrame";
import { discardUnsent, sendUnsent, useOutbox, type Unsent } from "@/entities/messages/outbox";
import { useErrorText } from "@/i18n/errors";
import { Button } from "@/ui/Button";
import { Markdown } from "@/ui/markdown/Markdown";
import { useText } from "./strings";

export function UnsentMessages({
  conversationId,
  sent,
}: {
  conversationId: string;
  sent: Message[];
}) {
  const me = useMe();
  const outbox = useOutbox(conversationId);
  const arrived = ({ unsent }: { unsent: Unsent }) =>
    sent.some(({ client_id, author_id }) => client_id === unsent.client_id && author_id === me.id);
  // A message can arrive although the answer to its request was lost.
  useEffect(() => outbox.filter(arrived).forEach(({ unsent }) => discardUnsent(unsent)));

  return outbox
    .filter((entry) => !arrived(entry))
    .map(({ unsent, attempt }, index) => (
      <MessageFrame
        key={unsent.client_id}
        author={me}
        time={unsent.created_at}
        continued={
          index > 0 || sharesHeading(sent.at(-1), { ...unsent, run_id: null, outsider: null })
        }
      >
        <div className={clsx(attempt === true && "text-faint")}>
          <Markdown text={unsent.text} />
          <Attachments files={unsent.attachments} />
        </div>
        {attempt !== true && <NotSent unsent={unsent} error={attempt} />}
      </MessageFrame>
    ));
}

function NotSent({ unsent, error }: { unsent: Unsent; error?: Error }) {
  const t = useText();
  const describeError = useErrorText();
  // After any other failure it may have arrived, and an edited copy would double it.
  const refused = error instanceof ApiError && !error.retryable;
  return (
    <div className="my-1 flex flex-wrap items-center gap-x-2 gap-y-1">
      <p role="alert" className="text-sm text-bad">
        {t("notSent")} {error && describeError(error)}
      </p>
      {error instanceof ApiError && error.code === "broadcast_unconfirmed" ? (
        <Button onClick={() => sendUnsent({ ...unsent, confirm_broadcast: true })}>
          {t("confirmBroadcast")}
        </Button>
      ) : (
        <Button onClick={() => sendUnsent(unsent)}>{t("retry")}</Button>
      )}
      {refused && <EditUnsent unsent={unsent} />}
      <Button variant="quiet" onClick={() => discardUnsent(unsent)}>
        {t("discard")}
      </Button>
    </div>
  );
}

function EditUnsent({ unsent }: { unsent: Unsent }) {
  const t = useText();
  const [, change] = useDraft(unsent.conversation_id);
  function toDraft() {
    change((draft) => ({
      text: appendText(draft.text, unsent.text),
      attachments: [...draft.attachments, ...unsent.attachments],
      askAgentIds: [...new Set([...draft.askAgentIds, ...(unsent.ask_agent_ids ?? [])])],
      via: draft.via ?? unsent.via,
      refersToId: draft.refersToId ?? unsent.refers_to_id,
    }));
    discardUnsent(unsent);
  }
  return <Button onClick={toDraft}>{t("edit")}</Button>;
}
