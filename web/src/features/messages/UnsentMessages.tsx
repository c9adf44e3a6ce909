/** One's own messages from the moment of sending, until the server's copy takes their place. */
import clsx from "clsx";
import { useEffect } from "react";
import { ApiError, type Message } from "@/api";
import { useMe } from "@/features/members/queries";
import { useErrorText } from "@/i18n/errors";
import { Button } from "@/ui/Button";
import { Attachments } from "./Attachments";
import { continues } from "./grouping";
import { Markdown } from "./Markdown";
import { MessageFrame } from "./MessageFrame";
import { discard, retry, useOutbox, type Unsent } from "./outbox";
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
  useEffect(() => outbox.filter(arrived).forEach(({ unsent }) => discard(unsent)));

  return outbox
    .filter((entry) => !arrived(entry))
    .map(({ unsent, attempt }, index) => (
      <MessageFrame
        key={unsent.client_id}
        author={me}
        time={unsent.created_at}
        continued={index > 0 || continues(sent.at(-1), { ...unsent, run_id: null })}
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
  const describe = useErrorText();
  return (
    <div className="my-1 flex flex-wrap items-center gap-x-2 gap-y-1">
      <p role="alert" className="text-sm text-bad">
        {t("notSent")} {error && describe(error)}
      </p>
      {error instanceof ApiError && error.code === "broadcast_unconfirmed" ? (
        <Button onClick={() => retry({ ...unsent, confirm_broadcast: true })}>
          {t("confirmBroadcast")}
        </Button>
      ) : (
        <Button onClick={() => retry(unsent)}>{t("retry")}</Button>
      )}
      <Button look="quiet" onClick={() => discard(unsent)}>
        {t("discard")}
      </Button>
    </div>
  );
}
