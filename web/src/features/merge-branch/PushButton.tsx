/** The button and dialog that push a branch for a pull request. */
import { useQuery } from "@tanstack/react-query";
import { GitPullRequestArrow } from "lucide-react";
import { useState } from "react";
import type { Branch, Delivered, ProjectForge, Unapproved } from "@/api";
import { SettingLines } from "@/entities/allowances/SettingLines";
import { pushBranch } from "@/entities/branches/actions";
import { nextPush } from "@/entities/branches/pulls";
import { changeForge } from "@/entities/forges/actions";
import { forgeQuery } from "@/entities/forges/queries";
import { useMe } from "@/entities/members/queries";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { Dialog } from "@/ui/Dialog";
import { Form, type FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { revealHidden } from "@/ui/revealHidden";
import { Failed, Loading } from "@/ui/states";
import { toast } from "@/ui/toast";
import { usePinWhile } from "@/ui/usePinned";
import { FixesQuestion, WritersQuestion } from "./PushQuestions";
import { questionsFor } from "./questions";
import { useText } from "./strings";

interface Props {
  branch: Branch;
  onClose: () => void;
}

export function PushButton({ branch, offered }: { branch: Branch; offered: boolean }) {
  const t = useText();
  // The dialog keeps the branch as it was when it opened, so no unseen commit is pushed.
  const [seen, setSeen] = useState<Branch>();
  const Push = branch.owner_id === useMe().id ? PushDialog : MaintainersPushDialog;
  usePinWhile(seen !== undefined);
  const next = nextPush(branch);
  return (
    <>
      {offered && next && (
        <Button
          variant={branch.pull?.problem ? "primary" : "plain"}
          icon={GitPullRequestArrow}
          onClick={() => setSeen(branch)}
        >
          {t(`push_${next}`)}
        </Button>
      )}
      {seen && <Push branch={seen} onClose={() => setSeen(undefined)} />}
    </>
  );
}

/** A maintainer pushes by the owner's choices, and is asked about none of them. */
function MaintainersPushDialog({ branch, onClose }: Props) {
  const t = useText();
  const [answer, setAnswer] = useState<Delivered>();
  return (
    <Dialog title={t("pushQuestion", branch)} onClose={onClose}>
      <Form
        submit={t(answer ? "tryAgain" : "pushNow")}
        action={() => pushBranch(answer?.branch.pushed ? answer.branch : branch, {})}
        onDone={(done) => (done.unapproved || done.problem ? setAnswer(done) : onClose())}
        onCancel={onClose}
      >
        <p className="text-soft">{t("pushAsOwner", branch)}</p>
        {answer?.unapproved && <Note tone="warn" text={t("ownerApproves")} />}
        {answer?.problem && <Note tone="warn" text={t("noPullRequest", { why: answer.problem })} />}
      </Form>
    </Dialog>
  );
}

function PushDialog({ branch, onClose }: Props) {
  const t = useText();
  const { data: forge, error, refetch } = useQuery(forgeQuery(branch.project_id));
  return (
    <Dialog title={t("pushQuestion", branch)} onClose={onClose}>
      {forge ? (
        <PushForm {...{ branch, forge, onClose }} />
      ) : error ? (
        <Failed error={error} retry={() => void refetch()} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}

function PushForm({ branch, forge, onClose }: Props & { forge: ProjectForge }) {
  const t = useText();
  const [answer, setAnswer] = useState<Delivered>();
  const unapproved = answer?.unapproved;
  const asks = questionsFor(branch, forge);
  async function push(field: FieldReader) {
    const ticked = (name: string) => field(name) !== "";
    // First, so that the answer holds for the very first comment.
    if (asks.writers) {
      const [read_writers, trust_writers] = [ticked("read_writers"), ticked("trust_writers")];
      await changeForge(branch.project_id, { read_writers, trust_writers });
    }
    // A push that brought in others' commits has moved the branch.
    return pushBranch(answer?.branch.pushed ? answer.branch : branch, {
      approve: unapproved?.fingerprint,
      push_fixes: asks.fixes ? ticked("push_fixes") : undefined,
    });
  }
  function settle(delivered: Delivered) {
    if (delivered.unapproved || delivered.problem) {
      setAnswer(delivered);
      return;
    }
    if (delivered.branch.pushed && delivered.branch.head !== branch.head) toast(t("broughtIn"));
    onClose();
  }
  return (
    <Form
      submit={t(unapproved ? "approveAndPush" : answer ? "tryAgain" : "pushNow")}
      action={push}
      onDone={settle}
      onCancel={onClose}
    >
      <p className="text-soft">{t("pushConsequence", branch)}</p>
      {unapproved && <ToApprove unapproved={unapproved} forge={forge} />}
      {answer?.problem && <Note tone="warn" text={t("noPullRequest", { why: answer.problem })} />}
      {asks.fixes && <FixesQuestion offered={branch.pull?.push_fixes ?? forge.policy.push_fixes} />}
      {asks.writers && <WritersQuestion offered={forge.policy.read_writers} />}
    </Form>
  );
}

/** Shows the lines under `[forge]`, or the commands, that a push waits for. */
function ToApprove({ unapproved, forge }: { unapproved: Unapproved; forge: ProjectForge }) {
  const t = useText();
  return unapproved.fingerprint === forge.unapproved?.fingerprint ? (
    <>
      <Note tone="warn" text={t("unapprovedForge")} />
      <SettingLines lines={unapproved.command.split("\n")} />
    </>
  ) : (
    <>
      <Note tone="warn" text={t("unapproved")} />
      <Code code={revealHidden(unapproved.command)} language="bash" wrap />
    </>
  );
}
