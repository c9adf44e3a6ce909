/** Sends the line comments on a diff as one review, with a verdict. */
import { useNavigate } from "@tanstack/react-router";
import type { ReviewVerdict } from "@/api";
import { submitReview } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { linkToTask } from "@/entities/tasks/links";
import { AreaField, SelectField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import type { Comments } from "./comments";
import { useText } from "./strings";

export function ReviewDialog({
  task,
  comments,
  onClose,
}: TaskDialogProps & { comments: Comments }) {
  const t = useText();
  const navigate = useNavigate();
  const count = comments.ready.length;
  const verdicts: ReviewVerdict[] =
    task.status === "in_review" ? ["request_changes", "approve"] : ["request_changes"];
  async function submit(field: FieldReader) {
    const verdict = field("verdict") as ReviewVerdict;
    await submitReview(task.id, { verdict, text: field("text"), comments: comments.ready });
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
      <AreaField name="text" label={t("summary")} />
    </FormDialog>
  );
}
