/** The buttons that approve a task in review, merge it too, or send it back with findings. */
import { Check } from "lucide-react";
import { useState } from "react";
import type { TaskDetail } from "@/api";
import { canMerge } from "@/entities/branches/choose";
import { useBranches } from "@/entities/branches/queries";
import { useMe } from "@/entities/members/queries";
import { openBelow } from "@/entities/tasks/board";
import { CloseDialog } from "@/features/edit-task/CloseDialog";
import { NextStep } from "@/features/merge-branch/BranchActions";
import { Button } from "@/ui/Button";
import { useAction } from "@/ui/useAction";
import { usePinWhile } from "@/ui/usePinned";
import { FindingsDialog } from "./ReviewDialogs";
import { useText } from "./strings";
import { useReview } from "./useReview";

/** Shows the buttons while `offered`. An open dialog stays when they disappear. */
export function ReviewButtons({ task, offered }: { task: TaskDetail; offered: boolean }) {
  const t = useText();
  const me = useMe();
  const branches = useBranches(task.id).shown;
  const { send } = useReview(task);
  const approve = useAction(() => send("approve"));
  const [dialog, setDialog] = useState<"findings" | "close">();
  usePinWhile(dialog !== undefined);
  const open = openBelow(task.descendants, task.id);
  const awaited = offered && task.status === "in_review" && task.delivery !== "merging";
  const hasNextStep = branches.some((each) => canMerge(each, me.id) || each.state === "conflict");
  const onClose = () => setDialog(undefined);
  return (
    <>
      {branches.map((branch) => (
        <NextStep key={branch.id} task={task} branch={branch} offered={awaited} />
      ))}
      {awaited && (
        <>
          <Button
            variant={hasNextStep ? "plain" : "primary"}
            icon={Check}
            busy={approve.isPending}
            onClick={() => (open.length > 0 ? setDialog("close") : approve.mutate())}
          >
            {t("approve")}
          </Button>
          <Button onClick={() => setDialog("findings")}>{t("requestChanges")}</Button>
        </>
      )}
      {dialog === "findings" && <FindingsDialog task={task} onClose={onClose} />}
      {dialog === "close" && (
        <CloseDialog {...{ task, open, onClose }} status="done" action={() => send("approve")} />
      )}
    </>
  );
}
