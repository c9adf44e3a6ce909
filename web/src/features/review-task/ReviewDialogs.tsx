/** The dialogs that request a review of a task, and send it back with findings. */
import { requestReview } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { useBoardMemberOptions } from "@/entities/tasks/options";
import { AreaField, SelectField } from "@/ui/fields";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { useText } from "./strings";
import { useReview } from "./useReview";

export function ReviewRequestDialog({ task, onClose }: TaskDialogProps) {
  const t = useText();
  const likely = task.reviewer_id ?? task.creator_id;
  const candidates = useBoardMemberOptions(task.home_id, likely);
  return (
    <FormDialog
      title={t("requestReview")}
      action={(field) =>
        requestReview(task.id, { reviewer_id: field("reviewer"), text: field("text") })
      }
      onClose={onClose}
    >
      <SelectField
        name="reviewer"
        label={t("reviewer")}
        options={candidates}
        defaultValue={likely}
      />
      <AreaField name="text" label={t("whatToReview")} />
    </FormDialog>
  );
}

export function FindingsDialog({ task, onClose }: TaskDialogProps) {
  const t = useText();
  const { count, send } = useReview(task);
  return (
    <FormDialog
      title={t("requestChanges")}
      action={(field) => send("request_changes", field("text"))}
      onClose={onClose}
    >
      <AreaField name="text" label={t("findings")} hint={t("findingsHint")} required={!count} />
      {count > 0 && <Note tone="neutral" text={t("carries", { count })} />}
    </FormDialog>
  );
}
