/** What each dialog about a task is given. */
import type { Task } from "@/api";

export interface TaskDialogProps<T extends Task = Task> {
  task: T;
  onClose: () => void;
}
