/**
 * The buttons and dialogs with which a branch's owner merges it, or pushes it for a pull request.
 */
import { GitMerge, GitPullRequestArrow } from "lucide-react";
import { useState } from "react";
import type { Branch, Delivered } from "@/api";
import { mergeBranch, pushBranch } from "@/entities/branches/actions";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { Dialog } from "@/ui/Dialog";
import { Form } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { revealHidden } from "@/ui/revealHidden";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

interface Props {
  branch: Branch;
  onClose: () => void;
}

export function MergeOrPush({ branch }: { branch: Branch }) {
  const t = useText();
  // A dialog keeps the branch as it was when it opened, so no unseen commit is merged.
  const [open, setOpen] = useState<{ Dialog: typeof MergeDialog; branch: Branch }>();
  const { state, parent_id, pushed, url } = branch;
  return (
    <>
      {state !== "merged" && !parent_id && (
        <Button icon={GitMerge} onClick={() => setOpen({ Dialog: MergeDialog, branch })}>
          {t("merge")}
        </Button>
      )}
      {state !== "merged" && !parent_id && !(pushed && url) && (
        <Button icon={GitPullRequestArrow} onClick={() => setOpen({ Dialog: PushDialog, branch })}>
          {t(url ? "pushAgain" : "push")}
        </Button>
      )}
      {state === "open" && parent_id && (
        <p className="self-center text-xs text-faint">{t("intoParent")}</p>
      )}
      {open && <open.Dialog branch={open.branch} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function MergeDialog({ branch, onClose }: Props) {
  const t = useText();
  const merge = async () => toast(t("mergedInto", await mergeBranch(branch)));
  return (
    <FormDialog
      title={t("mergeQuestion", branch)}
      submit={t("merge")}
      action={merge}
      onClose={onClose}
    >
      <p className="text-soft">{t("mergeConsequence", branch)}</p>
    </FormDialog>
  );
}

function PushDialog({ branch, onClose }: Props) {
  const t = useText();
  const [answer, setAnswer] = useState<Delivered>();
  const unapproved = answer?.unapproved;
  function settle(delivered: Delivered) {
    if (delivered.unapproved || delivered.problem) setAnswer(delivered);
    else onClose();
  }
  return (
    <Dialog title={t("pushQuestion", branch)} onClose={onClose}>
      <Form
        submit={t(unapproved ? "approveAndPush" : answer ? "tryAgain" : "pushNow")}
        action={() => pushBranch(branch, unapproved?.fingerprint)}
        onDone={settle}
        onCancel={onClose}
      >
        <p className="text-soft">{t("pushConsequence", branch)}</p>
        {unapproved && (
          <>
            <Note tone="warn" text={t("unapproved")} />
            <Code code={revealHidden(unapproved.command)} language="bash" wrap />
          </>
        )}
        {answer?.problem && <Note tone="warn" text={t("noPullRequest", { why: answer.problem })} />}
      </Form>
    </Dialog>
  );
}
