/** The controls that move a stuck task on from outside its page: reply in it, resume or cancel it. */
import { RotateCw } from "lucide-react";
import { useState } from "react";
import type { Task } from "@/api";
import { newClientId } from "@/api/clientId";
import { changeTask, writeInTask } from "@/entities/tasks/actions";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { AreaField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { usePinWhile } from "@/ui/usePinned";
import { useText } from "./strings";

type Then = () => Promise<unknown>;

export function ReplyInTask({ task, onSent }: { task: Task; onSent?: Then }) {
  const t = useText();
  const [clientId, setClientId] = useState<string>();
  const close = () => setClientId(undefined);
  usePinWhile(clientId !== undefined);
  if (!clientId) return <Button onClick={() => setClientId(newClientId())}>{t("reply")}</Button>;
  return (
    <Form
      submit={t("send")}
      action={(field) => writeInTask(task.id, field("text"), clientId).then(onSent)}
      onDone={close}
      onCancel={close}
    >
      <AreaField name="text" label={t("yourReply")} rows={2} required autoFocus />
    </Form>
  );
}

/** Resuming a stalled task wakes its assignee. */
export function ResumeOrCancel({ task, onResumed }: { task: Task; onResumed?: Then }) {
  const t = useText();
  const resume = () => changeTask(task.id, { status: "in_progress" }).then(onResumed);
  return (
    <>
      <ActionButton icon={RotateCw} action={resume}>
        {t("resume")}
      </ActionButton>
      <ConfirmButton
        question={t("cancelQuestion", task)}
        consequence={t("cancelConsequence")}
        dismiss={t("keep")}
        action={() => changeTask(task.id, { status: "cancelled" })}
      >
        {t("cancel")}
      </ConfirmButton>
    </>
  );
}
