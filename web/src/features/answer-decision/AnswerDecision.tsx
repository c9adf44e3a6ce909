/**
 * The button and form that answer an agent's decision request. They show while it is unanswered.
 */
import { useState } from "react";
import type { Message } from "@/api";
import { newClientId } from "@/api/clientId";
import { answerDecision } from "@/entities/tasks/actions";
import { useTask } from "@/entities/tasks/queries";
import { Button } from "@/ui/Button";
import { AreaField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { usePinWhile } from "@/ui/usePinned";
import { useText } from "./strings";

interface Props {
  request: Message;
  taskId: string;
  /** Leaves out the hint about threads, where the request is shown away from its conversation. */
  bare?: boolean;
}

export function AnswerDecision({ request, taskId, bare }: Props) {
  const t = useText();
  const [clientId, setClientId] = useState<string>();
  // One's own answer can settle the request before the server has replied.
  const [sending, setSending] = useState(false);
  const waits = useTask(taskId)?.decisions.some(({ id }) => id === request.id);
  const close = () => setClientId(undefined);
  // What is being typed stays, even if someone else answers first.
  usePinWhile(clientId !== undefined);
  if (clientId) {
    return (
      <Form
        submit={t("answer")}
        action={(field) => {
          setSending(true);
          return answerDecision(request, field("text"), clientId).finally(() => setSending(false));
        }}
        onDone={close}
        onCancel={close}
      >
        <AreaField name="text" label={t("yourAnswer")} rows={2} required autoFocus />
        {waits === false && !sending && <Note tone="warn" text={t("settledMeanwhile")} />}
      </Form>
    );
  }
  if (!waits) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Button variant="primary" onClick={() => setClientId(newClientId())}>
        {t("answer")}
      </Button>
      {!bare && request.root_id === null && (
        <p className="text-xs text-faint">{t("howToAnswer")}</p>
      )}
    </div>
  );
}
