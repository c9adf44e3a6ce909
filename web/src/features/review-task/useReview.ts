/** Sends a review from outside the diff, with the line comments that were written on it. */
import type { ReviewVerdict, Task } from "@/api";
import { useBranches } from "@/entities/branches/queries";
import { useMe } from "@/entities/members/queries";
import { submitReview } from "@/entities/tasks/actions";
import { clearStoredComments, storedComments } from "@/features/review-diff/comments";

export function useReview(task: Task) {
  const me = useMe();
  const { all, shown } = useBranches(task.id);
  return {
    count: storedComments(me.id, all).length,
    send: async (verdict: ReviewVerdict, text = "") => {
      const head = verdict === "approve" ? shown[0]?.head : undefined;
      await submitReview(task.id, { verdict, text, head, comments: storedComments(me.id, all) });
      clearStoredComments(me.id, all);
    },
  };
}
