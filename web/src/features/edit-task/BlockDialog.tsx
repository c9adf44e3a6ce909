/** Asks what a task is waiting for, and marks it blocked. */
import { changeTask } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { useText } from "@/entities/tasks/strings";
import { TextField } from "@/ui/fields";
import { FormDialog } from "@/ui/FormDialog";

export function BlockDialog({ task, onClose }: TaskDialogProps) {
  const t = useText();
  return (
    <FormDialog
      title={t("blockQuestion", task)}
      submit={t("block")}
      action={(field) =>
        changeTask(task.id, { status: "blocked", blocked_reason: field("reason") })
      }
      onClose={onClose}
    >
      <TextField name="reason" label={t("reason")} required />
    </FormDialog>
  );
}
