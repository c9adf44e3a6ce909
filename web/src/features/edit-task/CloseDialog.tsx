/** Asks before a task is closed that has open subtasks. */
import type { Task } from "@/api";
import { TaskLink } from "@/entities/tasks/chips";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { FormDialog } from "@/ui/FormDialog";
import { useText } from "./strings";

const MOST_LISTED = 10;

interface Props extends TaskDialogProps {
  status: "done" | "cancelled";
  open: Task[];
  action: () => Promise<unknown>;
}

export function CloseDialog({ task, status, open, action, onClose }: Props) {
  const t = useText();
  return (
    <FormDialog
      title={t("closeQuestion", task)}
      submit={t("closeAnyway")}
      dismiss={t("keepOpen")}
      action={action}
      onClose={onClose}
    >
      <p className="text-soft">
        {t(status === "done" ? "subtasksStayOpen" : "subtasksCancelled", { count: open.length })}
      </p>
      <div className="flex flex-col gap-1">
        {open.slice(0, MOST_LISTED).map((each) => (
          <TaskLink key={each.id} task={each} />
        ))}
      </div>
    </FormDialog>
  );
}
