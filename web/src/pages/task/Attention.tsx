/**
 * Shows what a task needs from a person now: a decision, a review, or help with a block or a stall.
 */
import type { TaskDetail } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { StatusIcon } from "@/entities/tasks/chips";
import { EntryContent } from "@/entities/tasks/entries";
import { useStatusText } from "@/entities/tasks/strings";
import { AnswerDecision } from "@/features/answer-decision/AnswerDecision";
import { ReviewButtons } from "@/features/review-task/ReviewButtons";
import { Callout } from "@/ui/Callout";
import { Markdown } from "@/ui/markdown/Markdown";
import { Note } from "@/ui/Note";
import { PinContext, usePinned } from "@/ui/usePinned";
import { useText } from "./strings";

export function Attention({ task }: { task: TaskDetail }) {
  const t = useText();
  const statusText = useStatusText();
  const { status } = task;
  return (
    <>
      {task.stalled && <Note tone="warn" text={t("stalledHint")} />}
      {task.workdirs.some(({ unsandboxed }) => unsandboxed) && (
        <Note tone="warn" text={t("unsandboxed")} />
      )}
      {status === "blocked" && (
        <Callout leading={<StatusIcon status={status} />} title={statusText(status)}>
          <Markdown text={task.blocked_reason} />
        </Callout>
      )}
      <Decisions task={task} />
      <Review task={task} />
    </>
  );
}

function Decisions({ task }: { task: TaskDetail }) {
  const t = useText();
  const handles = useHandles();
  const { writable } = useInteraction();
  return usePinned(task.decisions).map(({ item: request, pin }) => (
    <PinContext key={request.id} value={pin}>
      <Callout title={t("decisionBy", { who: handles([request.author_id ?? ""]) })}>
        <EntryContent message={request} />
        {writable && <AnswerDecision request={request} taskId={task.id} />}
      </Callout>
    </PinContext>
  ));
}

function Review({ task }: { task: TaskDetail }) {
  const t = useText();
  const handles = useHandles();
  const { writable } = useInteraction();
  const inReview = task.status === "in_review" && task.delivery !== "merging";
  const [awaited] = usePinned(inReview ? [task] : []);
  if (!awaited) return null;
  const { reviewer_id } = awaited.item;
  return (
    <PinContext value={awaited.pin}>
      <Callout
        leading={<StatusIcon status="in_review" />}
        title={
          reviewer_id ? t("awaitsReviewBy", { who: handles([reviewer_id]) }) : t("awaitsReview")
        }
      >
        <div className="flex flex-wrap gap-2 empty:hidden">
          <ReviewButtons task={task} offered={writable} />
        </div>
      </Callout>
    </PinContext>
  );
}
