/** What a task needs from a person now: a decision, a review, or a push. */
import { Check } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Message, Task, TaskDetail } from "@/api";
import { useHandles } from "@/features/members/queries";
import { useAct } from "@/features/messages/acting";
import { Markdown } from "@/features/messages/Markdown";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { review } from "./actions";
import { AnswerDecision } from "./Decision";
import { StatusIcon } from "./marks";
import { FindingsDialog } from "./StatusDialogs";
import { useStatusText, useText } from "./strings";

export function Attention({ task }: { task: TaskDetail }) {
  const t = useText();
  const statusText = useStatusText();
  const handles = useHandles();
  const { writable } = useAct();
  const { status, reviewer_id } = task;
  // Here, so that findings being written outlast another's move of the task.
  const [writing, setWriting] = useState(false);
  return (
    <>
      {task.stalled && <Note tone="warn" text={t("stalledHint")} />}
      {task.workdirs.some(({ unsandboxed }) => unsandboxed) && (
        <Note tone="warn" text={t("unsandboxed")} />
      )}
      {status === "blocked" && (
        <Callout mark={<StatusIcon status={status} />} title={statusText(status)}>
          <Markdown text={task.blocked_reason} />
        </Callout>
      )}
      <Decisions task={task} />
      {status === "in_review" && (
        <Callout
          mark={<StatusIcon status={status} />}
          title={
            reviewer_id ? t("awaitsReviewBy", { who: handles([reviewer_id]) }) : t("awaitsReview")
          }
        >
          <div className="flex flex-wrap gap-2 empty:hidden">
            {writable && <ReviewButtons task={task} onFindings={() => setWriting(true)} />}
          </div>
        </Callout>
      )}
      {writing && <FindingsDialog task={task} onClose={() => setWriting(false)} />}
    </>
  );
}

/** Those that wait, and those that someone else answered while an answer was being written here. */
function Decisions({ task }: { task: TaskDetail }) {
  const t = useText();
  const handles = useHandles();
  const { writable } = useAct();
  const [held, setHeld] = useState<Message[]>([]);
  const hold = (request: Message) => (writing: boolean) =>
    setHeld((all) => (writing ? [...all, request] : all.filter(({ id }) => id !== request.id)));
  const settled = held.filter((request) => !task.decisions.some(({ id }) => id === request.id));
  return [...settled, ...task.decisions].map((request) => (
    <Callout key={request.id} title={t("decisionBy", { who: handles([request.author_id ?? ""]) })}>
      <Markdown text={request.text} />
      {writable && <AnswerDecision request={request} taskId={task.id} onWriting={hold(request)} />}
    </Callout>
  ));
}

export function ReviewButtons({ task, onFindings }: { task: Task; onFindings: () => void }) {
  const t = useText();
  return (
    <>
      <ActionButton
        look="primary"
        icon={Check}
        action={() => review(task.id, { verdict: "approve" })}
      >
        {t("approve")}
      </ActionButton>
      <Button onClick={onFindings}>{t("requestChanges")}</Button>
    </>
  );
}

export function Callout(props: { mark?: ReactNode; title: string; children: ReactNode }) {
  return (
    <section
      aria-label={props.title}
      className="flex flex-col gap-2 rounded-xl border bg-sunken p-3.5"
    >
      <h3 className="flex items-center gap-2 text-sm font-semibold wrap-anywhere">
        {props.mark}
        {props.title}
      </h3>
      {props.children}
    </section>
  );
}
