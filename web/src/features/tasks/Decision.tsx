/** Answering an agent's decision request, for as long as it waits for one. */
import { useState } from "react";
import type { Message } from "@/api";
import { newClientId } from "@/features/messages/outbox";
import { Button } from "@/ui/Button";
import { AreaField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { answerDecision } from "./actions";
import { useTask } from "./queries";
import { useText } from "./strings";

interface Props {
  request: Message;
  taskId: string;
  onWriting?: (writing: boolean) => void;
}

export function AnswerDecision({ request, taskId, onWriting }: Props) {
  const t = useText();
  const [clientId, setClientId] = useState<string>();
  const waits = useTask(taskId)?.decisions.some(({ id }) => id === request.id);
  function setWriting(writing: boolean) {
    setClientId(writing ? newClientId() : undefined);
    onWriting?.(writing);
  }
  const close = () => setWriting(false);
  // What is being typed stays, even if someone else answers first.
  if (clientId) {
    return (
      <Form
        submit={t("answer")}
        action={(field) => answerDecision(request, field("text"), clientId)}
        onDone={close}
        onCancel={close}
      >
        <AreaField name="text" label={t("yourAnswer")} rows={2} required autoFocus />
      </Form>
    );
  }
  if (!waits) return null;
  return (
    <Button look="primary" className="self-start" onClick={() => setWriting(true)}>
      {t("answer")}
    </Button>
  );
}
