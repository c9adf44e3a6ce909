/** Lists a task's branches, one for each piece of its work. */
import type { Task } from "@/api";
import { useBranches } from "@/entities/branches/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { TaskBranches } from "@/features/merge-branch/TaskBranches";
import { useText } from "./strings";

export function Branches({ task }: { task: Task }) {
  const t = useText();
  const { writable } = useInteraction();
  const branches = useBranches(task.id).shown;
  if (branches.length === 0) return null;
  return (
    <section aria-label={t("branches")} className="flex flex-col gap-2">
      <h3 className="font-semibold">{t("branches")}</h3>
      <TaskBranches {...{ task, branches, writable }} inReview={task.status === "in_review"} />
    </section>
  );
}
