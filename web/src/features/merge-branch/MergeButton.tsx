/** The button and dialog that merge a branch, and approve a task in review. */
import { ExternalLink, GitMerge } from "lucide-react";
import { useState } from "react";
import type { Branch, Task, Unapproved } from "@/api";
import { mergeBranch } from "@/entities/branches/actions";
import { hasOpenPull } from "@/entities/branches/pulls";
import { useMe } from "@/entities/members/queries";
import { isClosed, openBelow } from "@/entities/tasks/board";
import { useTask } from "@/entities/tasks/queries";
import { storedComments } from "@/features/review-diff/comments";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { CheckField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { OutsideButtonLink } from "@/ui/OutsideLink";
import { toast } from "@/ui/toast";
import { usePinWhile } from "@/ui/usePinned";
import { UnapprovedCheck } from "./CheckResult";
import { LeftOut } from "./LeftOut";
import { useText } from "./strings";

interface Merge {
  branch: Branch;
  /** Whether the merge also approves the task. */
  approves: boolean;
}

export function MergeButton(props: { task: Task; branch: Branch; offered: boolean }) {
  const t = useText();
  // The dialog keeps the branch as it was when it opened, so no unseen commit is merged.
  const [seen, setSeen] = useState<Merge>();
  usePinWhile(seen !== undefined);
  const approves = props.task.status === "in_review";
  const { pull, pushed } = props.branch;
  return (
    <>
      {props.offered && hasOpenPull(props.branch) && pushed && pull?.url && (
        <OutsideButtonLink
          href={pull.url}
          variant={pull.problem ? "plain" : "primary"}
          icon={ExternalLink}
        >
          {t("mergeOnForge")}
        </OutsideButtonLink>
      )}
      {props.offered && (
        <Button
          variant={approves && !pull ? "primary" : "plain"}
          icon={GitMerge}
          onClick={() => setSeen({ branch: props.branch, approves })}
        >
          {t(labelOf({ branch: props.branch, approves }))}
        </Button>
      )}
      {seen && <MergeDialog {...seen} onClose={() => setSeen(undefined)} />}
    </>
  );
}

function labelOf({ branch, approves }: Merge) {
  if (branch.pull) return approves ? "approveAndMergeLocally" : "mergeLocally";
  return approves ? "approveAndMerge" : "merge";
}

function MergeDialog({ branch, approves, onClose }: Merge & { onClose: () => void }) {
  const t = useText();
  const me = useMe();
  const own = branch.owner_id === me.id;
  const unsent = storedComments(me.id, [branch]).length;
  const task = useTask(branch.task_id);
  const staysOpen = task && !isClosed(task) && openBelow(task.descendants, task.id).length > 0;
  const [unapproved, setUnapproved] = useState<Unapproved | null>(branch.check?.unapproved ?? null);
  async function merge(field: FieldReader) {
    const skip_check = field("skip") !== "";
    const delivered = await mergeBranch(branch, {
      squash: field("squash") !== "",
      skip_check,
      approve_task: approves,
      approve: skip_check || !own ? undefined : unapproved?.fingerprint,
      // A check takes a while, and goes on with the page closed.
      wait: skip_check || !branch.has_check,
    });
    if (delivered.unapproved) {
      setUnapproved(delivered.unapproved);
      return;
    }
    toast(t(delivered.into ? "mergedInto" : "mergeQueued", delivered));
    onClose();
  }
  return (
    <Dialog title={t("mergeQuestion", branch)} onClose={onClose}>
      <Form submit={t(labelOf({ branch, approves }))} action={merge} onCancel={onClose}>
        <p className="text-soft">
          {t(branch.has_check ? "checkedMergeConsequence" : "mergeConsequence", {
            ...branch,
            into: branch.into || t("baseBranch"),
          })}
        </p>
        {hasOpenPull(branch) && <Note tone="warn" text={t("onlyLocally")} />}
        {staysOpen && <Note tone="neutral" text={t("staysOpen")} />}
        <LeftOut branch={branch} />
        {unsent > 0 && <Note tone="warn" text={t("unsentComments", { count: unsent })} />}
        {unapproved && own && <UnapprovedCheck unapproved={unapproved} />}
        {unapproved && !own && <Note tone="warn" text={t("ownerApproves")} />}
        <CheckField name="squash" label={t("squash")} />
        {branch.has_check && own && (
          <CheckField name="skip" label={t("skip")} hint={t("skipHint")} />
        )}
      </Form>
    </Dialog>
  );
}
