/** The dialog that a change of status needs first: for a reason, or about open subtasks. */
import type { Status, Task } from "@/api";
import { changeTask } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { BlockDialog } from "./BlockDialog";
import { CloseDialog } from "./CloseDialog";

export function StatusDialog(props: TaskDialogProps & { status: Status; open: Task[] }) {
  const { task, status } = props;
  if (status !== "done" && status !== "cancelled") return <BlockDialog {...props} />;
  const close = () => changeTask(task.id, { status, expected: { status: task.status } });
  return <CloseDialog {...props} status={status} action={close} />;
}
