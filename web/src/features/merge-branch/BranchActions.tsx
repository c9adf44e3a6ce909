/** The buttons that move a branch's unmerged work on: resolve, check, merge, push or discard. */
import { GitCompareArrows, ListChecks, Trash2 } from "lucide-react";
import type { Branch, Task } from "@/api";
import { useAgents } from "@/entities/agents/queries";
import { checkBranch, discardBranch, resolveBranch } from "@/entities/branches/actions";
import { canDeliver, canMerge, isUnmerged } from "@/entities/branches/choose";
import { useMe } from "@/entities/members/queries";
import { isClosed } from "@/entities/tasks/board";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { toast } from "@/ui/toast";
import { MergeButton } from "./MergeButton";
import { PushButton } from "./PushButton";
import { useText } from "./strings";

interface Props {
  task: Task;
  branch: Branch;
}

/** The one step that is next for a branch: to resolve its conflicts, or to merge it. */
export function NextStep({ task, branch, offered = true }: Props & { offered?: boolean }) {
  const t = useText();
  const me = useMe();
  const hasAgent = useAgents().some(({ id }) => id === task.assignee_id);
  const atWork = task.status === "in_progress" && !task.stalled;
  const resolvable = branch.state === "conflict" && task.status !== "cancelled" && !atWork;
  async function resolve() {
    const { problem } = await resolveBranch(branch);
    if (problem) toast(problem);
  }
  return (
    <>
      {offered && resolvable && (
        <ActionButton variant="primary" icon={GitCompareArrows} action={resolve}>
          {t(hasAgent ? "resolve" : "bringBaseIn")}
        </ActionButton>
      )}
      <MergeButton task={task} branch={branch} offered={offered && canMerge(branch, me.id)} />
    </>
  );
}

export function OtherSteps({ task, branch }: Props) {
  const t = useText();
  const me = useMe();
  const own = canDeliver(branch, me.id) && isUnmerged(branch);
  const pushable = own && !branch.parent_id && branch.changed_files > 0 && !branch.not_committed;
  return (
    <>
      {isUnmerged(branch) && <CheckButton branch={branch} own={branch.owner_id === me.id} />}
      <PushButton branch={branch} offered={pushable} />
      {own && (
        <ConfirmButton
          variant="quiet"
          icon={Trash2}
          question={t("discardQuestion", branch)}
          consequence={t(isClosed(task) ? "discardConsequence" : "discardAndCancelConsequence")}
          action={() => discardBranch(branch)}
        >
          {t("discard")}
        </ConfirmButton>
      )}
    </>
  );
}

function CheckButton({ branch, own }: { branch: Branch; own: boolean }) {
  const t = useText();
  const { check, has_check, not_committed, head } = branch;
  const settled = check?.head === head && (check.state === "running" || check.state === "passed");
  if (!not_committed && (!has_check || settled || (check?.unapproved && !own))) return null;
  const fingerprint = check?.unapproved?.fingerprint;
  return (
    <ActionButton icon={ListChecks} action={() => checkBranch(branch, fingerprint)}>
      {t(not_committed ? "commitAgain" : fingerprint ? "allowAndCheck" : "check")}
    </ActionButton>
  );
}
