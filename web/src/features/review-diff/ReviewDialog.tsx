/** Sends the line comments on a diff as one review, with a verdict. */
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { ReviewVerdict, TaskDetail } from "@/api";
import { useBranches } from "@/entities/branches/queries";
import { submitReview } from "@/entities/tasks/actions";
import { openBelow } from "@/entities/tasks/board";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { linkToTask } from "@/entities/tasks/links";
import { AreaField, SelectField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import type { Comments } from "./comments";
import { useText } from "./strings";

export function ReviewDialog({
  task,
  branchId,
  comments,
  onClose,
}: TaskDialogProps<TaskDetail> & { branchId: string; comments: Comments }) {
  const t = useText();
  const navigate = useNavigate();
  const branch = useBranches(task.id).all.find(({ id }) => id === branchId);
  // An approval is of the commit that was on show when the dialog opened.
  const [seen] = useState(branch?.head);
  const open = openBelow(task.descendants, task.id).length;
  const count = comments.ready.length;
  const verdicts: ReviewVerdict[] =
    task.status === "in_review" ? ["request_changes", "approve"] : ["request_changes"];
  async function submit(field: FieldReader) {
    const verdict = field("verdict") as ReviewVerdict;
    const head = verdict === "approve" ? seen : undefined;
    await submitReview(task.id, { verdict, head, text: field("text"), comments: comments.ready });
    comments.clear();
    await navigate(linkToTask(task.id));
  }
  return (
    <FormDialog title={t("review")} submit={t("sendReview")} action={submit} onClose={onClose}>
      <SelectField
        name="verdict"
        label={t("verdict")}
        hint={count ? t("carries", { count }) : undefined}
        options={verdicts.map((verdict) => [verdict, t(verdict)])}
        defaultValue={count ? "request_changes" : "approve"}
      />
      {open > 0 && verdicts.includes("approve") && (
        <Note tone="warn" text={t("openSubtasks", { count: open })} />
      )}
      <AreaField name="text" label={t("summary")} />
    </FormDialog>
  );
}
