/** Exactly what an agent wants to do or to know, and the answers that one can give. */
import { useId, useRef } from "react";
import type { Approval, Decision, Question } from "@/api";
import { useMembers } from "@/features/members/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Code } from "@/ui/Code";
import { Diff } from "@/ui/Diff";
import { TextField } from "@/ui/fields";
import { Form, type Fields } from "@/ui/Form";
import { revealHidden } from "@/ui/hidden";
import { answerApproval } from "./actions";
import { useApprovalText } from "./strings";

export default function ApprovalCard({ approval }: { approval: Approval }) {
  const t = useApprovalText();
  const titleId = useId();
  const handle = useMembers().get(approval.agent_id)?.handle ?? "";
  const { kind, reason, command, folder, changes, subagent } = approval.request;
  return (
    <div
      role="group"
      aria-labelledby={titleId}
      className="flex flex-col gap-3 rounded-lg border bg-surface p-3 shadow-control"
    >
      <div className="wrap-anywhere">
        <p id={titleId} className="font-semibold">
          {t(kind, { handle })}
        </p>
        {subagent && <p className="text-sm text-soft">{t("fromSubagent", { name: subagent })}</p>}
        {kind === "setup" && <p className="text-sm text-soft">{t("setupHint")}</p>}
        {reason && <p className="text-sm whitespace-pre-wrap text-soft">{reason}</p>}
      </div>
      {command && <Code code={revealHidden(command)} language="bash" wrap />}
      {folder && (
        <p className="-mt-1.5 text-xs wrap-anywhere text-faint">
          {t("folder", { folder: revealHidden(folder) })}
        </p>
      )}
      {changes.map(({ path, diff }) => (
        <Diff key={path} change={{ path: revealHidden(path), diff: revealHidden(diff) }} />
      ))}
      {kind === "question" ? <Questions approval={approval} /> : <Decisions approval={approval} />}
    </div>
  );
}

function Decisions({ approval }: { approval: Approval }) {
  const t = useApprovalText();
  const formats = useFormats();
  const isSetup = approval.request.kind === "setup";
  const decide = (decision: Decision) => () => answerApproval(approval.id, { decision });
  return (
    <div className="flex flex-wrap items-center gap-2 max-sm:[&>button]:grow">
      <ActionButton look="primary" action={decide("allow_once")}>
        {t(isSetup ? "allowSetup" : "allowOnce")}
      </ActionButton>
      {!isSetup && (
        <ActionButton action={decide("allow_session")}>{t("allowSession")}</ActionButton>
      )}
      <ActionButton action={decide("deny")}>{t("deny")}</ActionButton>
      <span className="ms-auto text-xs text-faint">
        {t("lapses", { time: formats.recent(approval.expires_at) })}
      </span>
    </div>
  );
}

function Questions({ approval: { id, request } }: { approval: Approval }) {
  const t = useApprovalText();
  const answer = (field: Fields) => {
    const answers = Object.fromEntries(
      request.questions.map((question) => [question.id, field(question.id)]),
    );
    return answerApproval(id, { decision: "allow_once", answers });
  };
  return (
    <Form
      submit={t("answer")}
      action={answer}
      buttons={
        <ActionButton action={() => answerApproval(id, { decision: "deny" })}>
          {t("dismiss")}
        </ActionButton>
      }
    >
      {request.questions.map((question) => (
        <QuestionField key={question.id} question={question} />
      ))}
    </Form>
  );
}

/** An option fills in the answer, which stays free to be anything else. */
function QuestionField({ question: { id, text, options } }: { question: Question }) {
  const input = useRef<HTMLInputElement>(null);
  const fill = (option: string) => {
    if (input.current) input.current.value = option;
  };
  return (
    <div className="flex flex-col gap-2">
      <TextField ref={input} name={id} label={text} required maxLength={10_000} />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {options.map((option) => (
          <button
            key={option}
            type="button"
            onClick={() => fill(option)}
            className="h-control rounded-md bg-selected px-3 py-1 text-start text-sm wrap-anywhere hover:bg-accent-wash hover:text-accent pointer-coarse:min-w-11"
          >
            {option}
          </button>
        ))}
      </div>
    </div>
  );
}
