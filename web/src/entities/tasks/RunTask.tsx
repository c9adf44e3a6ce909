/** A link to the task that a live run is working on. */
import { ArrowRight } from "lucide-react";
import { TaskLinkById } from "./chips";
import { useText } from "./strings";

export default function RunTask({ taskId }: { taskId: string }) {
  const t = useText();
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <ArrowRight
        role="img"
        aria-hidden={false}
        aria-label={t("wentTo")}
        className="size-3.5 text-faint"
      />
      <TaskLinkById id={taskId} />
    </span>
  );
}
