/** Asks what a task is waiting for, and marks it blocked. */
import { changeTask } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { TextField } from "@/ui/fields";
import { FormDialog } from "@/ui/FormDialog";
import { useText } from "./strings";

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
