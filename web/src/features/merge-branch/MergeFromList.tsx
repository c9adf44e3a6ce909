/** A task's unmerged work in a list: one line and its buttons, or the card if it has more to say. */
import { Fragment } from "react";
import type { Task } from "@/api";
import { useBranches } from "@/entities/branches/queries";
import { NextStep, OtherSteps } from "./BranchActions";
import { BranchSummary } from "./BranchSummary";
import { TaskBranches, ViewChanges } from "./TaskBranches";

export function MergeFromList({ task }: { task: Task }) {
  return useBranches(task.id).shown.map((branch) => {
    const { id, conflicts, refusal, pull, not_committed, check } = branch;
    if (conflicts.length > 0 || refusal || pull || not_committed || check?.unapproved)
      return (
        <div key={id} className="w-full">
          <TaskBranches task={task} branches={[branch]} writable />
        </div>
      );
    return (
      <Fragment key={id}>
        <BranchSummary branch={branch} />
        <NextStep task={task} branch={branch} />
        <ViewChanges branch={branch} />
        <OtherSteps task={task} branch={branch} />
      </Fragment>
    );
  });
}
