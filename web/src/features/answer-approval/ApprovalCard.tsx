/** Shows exactly what an agent asks to do or to know, with the controls that answer it. */
import { useId, useRef } from "react";
import type { Approval, ApprovalRequest, Decision, Question } from "@/api";
import { SettingLines } from "@/entities/allowances/SettingLines";
import { answerApproval } from "@/entities/approvals/actions";
import { useMe, useMembers } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Code } from "@/ui/Code";
import { Diff } from "@/ui/Diff";
import { TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { revealHidden } from "@/ui/revealHidden";
import { useApprovalText } from "./strings";

export default function ApprovalCard({ approval }: { approval: Approval }) {
  const t = useApprovalText();
  const titleId = useId();
  const handle = useMembers().get(approval.agent_id)?.handle ?? "";
  const { kind, reason, command, folder, host, changes, subagent } = approval.request;
  const hint = hintFor(approval.request);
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
        {approval.overdue && <p className="text-sm text-soft">{t("overdueHint")}</p>}
        {subagent && <p className="text-sm text-soft">{t("fromSubagent", { name: subagent })}</p>}
        {hint && <p className="text-sm text-soft">{t(hint)}</p>}
        {reason && <p className="text-sm whitespace-pre-wrap text-soft">{reason}</p>}
      </div>
      {kind === "settings" ? (
        <SettingLines lines={command.split("\n")} />
      ) : (
        command && <Code code={revealHidden(command)} language="bash" wrap />
      )}
      {host && <Code code={revealHidden(host)} wrap />}
      {folder && (
        <p className="-mt-1.5 text-xs wrap-anywhere text-faint">
          {t("folder", { folder: revealHidden(folder) })}
        </p>
      )}
      {changes.map(({ path, diff }) => (
        <Diff key={path} change={{ path: revealHidden(path), diff: revealInDiff(diff) }} />
      ))}
      {kind === "question" ? <Questions approval={approval} /> : <Decisions approval={approval} />}
    </div>
  );
}

/** Reveals hidden characters, except a file's Windows line ends, which would clutter every line. */
function revealInDiff(diff: string): string {
  return revealHidden(diff.replaceAll("\r\n", "\n"));
}

/**
 * Picks the explanation for a request. A `command` with no folder gets none: it is a tool call,
 * which runs in no sandbox.
 */
function hintFor({ kind, folder, host }: ApprovalRequest) {
  if (kind === "network") return host.startsWith("localhost:") ? "localHint" : "networkHint";
  if (kind === "command") return folder ? "commandHint" : undefined;
  return kind === "setup" || kind === "settings" ? (`${kind}Hint` as const) : undefined;
}

function Decisions({ approval }: { approval: Approval }) {
  const t = useApprovalText();
  const formats = useFormats();
  const { kind } = approval.request;
  const isAboutSettings = kind === "setup" || kind === "settings";
  const always = useMe().id === approval.project_decider_id;
  const prefix = always && revealHidden(approval.request.prefix);
  const decide = (decision: Decision) => () => answerApproval(approval.id, { decision });
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 max-sm:[&>button]:grow">
        <ActionButton variant="primary" action={decide("allow_once")}>
          {t(isAboutSettings ? "allow" : "allowOnce")}
        </ActionButton>
        {!isAboutSettings && !approval.overdue && (
          <ActionButton action={decide("allow_session")}>{t("allowSession")}</ActionButton>
        )}
        {always && (
          <ActionButton className="max-w-full" action={decide("allow_project")}>
            {t("allowProject")}{" "}
            {prefix && (
              <span className="max-w-40 truncate rounded-sm bg-selected px-1.5 font-mono text-xs font-normal">
                {prefix}
              </span>
            )}
          </ActionButton>
        )}
        <ActionButton action={decide("deny")}>{t("deny")}</ActionButton>
        <span className="ms-auto text-xs text-faint">
          {t(approval.overdue ? "lapses" : "waits", { time: formats.recent(approval.expires_at) })}
        </span>
      </div>
      {prefix && (
        <p className="text-sm wrap-anywhere text-soft">
          {t("prefixHint")}{" "}
          <span className="font-mono text-xs whitespace-pre-wrap text-ink">{prefix}</span>
        </p>
      )}
    </>
  );
}

function Questions({ approval: { id, request } }: { approval: Approval }) {
  const t = useApprovalText();
  const answer = (field: FieldReader) => {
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

/** A text field for one question. Pressing an option fills it in, but any answer is allowed. */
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
