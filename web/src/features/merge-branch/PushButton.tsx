/** The button and dialog with which a branch's owner pushes it for a pull request. */
import { GitPullRequestArrow } from "lucide-react";
import { useState } from "react";
import type { Branch, Delivered } from "@/api";
import { pushBranch } from "@/entities/branches/actions";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { Dialog } from "@/ui/Dialog";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { revealHidden } from "@/ui/revealHidden";
import { useText } from "./strings";

export function PushButton({ branch, offered }: { branch: Branch; offered: boolean }) {
  const t = useText();
  // The dialog keeps the branch as it was when it opened, so no unseen commit is pushed.
  const [seen, setSeen] = useState<Branch>();
  return (
    <>
      {offered && !(branch.pushed && branch.url) && (
        <Button icon={GitPullRequestArrow} onClick={() => setSeen(branch)}>
          {t(branch.url ? "pushAgain" : "push")}
        </Button>
      )}
      {seen && <PushDialog branch={seen} onClose={() => setSeen(undefined)} />}
    </>
  );
}

function PushDialog({ branch, onClose }: { branch: Branch; onClose: () => void }) {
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
