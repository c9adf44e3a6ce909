/** The props that the dialogs about a task share. */
import type { Task } from "@/api";

export interface TaskDialogProps<T extends Task = Task> {
  task: T;
  onClose: () => void;
}
