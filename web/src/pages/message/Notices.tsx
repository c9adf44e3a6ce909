/** Shows the messages that Ally itself posts: a notice with its buttons, or a report. */
import { Link } from "@tanstack/react-router";
import { FileText, Info } from "lucide-react";
import { lazy } from "react";
import type { Message } from "@/api";
import { useWording } from "@/entities/messages/fromForge";
import { useFormats } from "@/i18n/formats";
import { Lazy } from "@/ui/Lazy";
import { Markdown } from "@/ui/markdown/Markdown";
import { MessageToolbar } from "./MessageToolbar";
import { RunLink, TriggerOrigin } from "./origins";
import { useText } from "./strings";

const TaskEntryBody = lazy(() => import("./TaskEntryBody"));
const ContinueChain = lazy(() => import("@/features/release-wake/ContinueChain"));
const ContinueRun = lazy(() => import("@/features/control-run/ContinueRun"));
const OverdueApproval = lazy(() => import("@/features/answer-approval/OverdueApproval"));
const ContinueOnOtherEngine = lazy(() => import("@/features/control-run/ContinueOnOtherEngine"));

export function Notice({ message }: { message: Message }) {
  const t = useText();
  const formats = useFormats();
  const wordingOf = useWording();
  return (
    <article
      tabIndex={-1}
      className="group relative mt-2 flex gap-3 px-4 py-1 text-sm text-soft outline-none md:px-5"
    >
      <span className="flex w-8 shrink-0 justify-center pt-0.5 text-faint">
        <Info />
      </span>
      <div className="flex max-w-4xl min-w-0 flex-col items-start gap-1.5">
        <div className="max-w-full [&>.prose]:inline [&>.prose]:text-sm [&>.prose>p:last-child]:inline">
          <Markdown text={wordingOf(message)} />
          <time dateTime={message.created_at} className="mx-2 text-xs whitespace-nowrap text-faint">
            {formats.clock(message.created_at)}
          </time>
          <RunLink message={message} />
          {message.refers_to_id && (
            <Link
              to="/m/$messageId"
              params={{ messageId: message.refers_to_id }}
              className="aside-link"
            >
              {t("heldAnswer")}
            </Link>
          )}
          {message.entry?.linked_id && (
            <Link
              to="/m/$messageId"
              params={{ messageId: message.entry.linked_id }}
              className="aside-link"
            >
              {t("taskSource")}
            </Link>
          )}
        </div>
        {message.entry && (
          <Lazy>
            <TaskEntryBody message={message} entry={message.entry} />
          </Lazy>
        )}
        <TriggerOrigin message={message} />
        {message.notice === "quota_wait" && message.run_id && (
          <Lazy>
            <ContinueOnOtherEngine runId={message.run_id} />
          </Lazy>
        )}
        {message.notice === "timed_out" && message.run_id && (
          <Lazy>
            <ContinueRun runId={message.run_id} />
          </Lazy>
        )}
        {message.notice === "approval_unanswered" && (
          <Lazy>
            <OverdueApproval noticeId={message.id} />
          </Lazy>
        )}
        {message.notice === "chain_paused" && message.run_id && (
          <Lazy>
            <ContinueChain runId={message.run_id} />
          </Lazy>
        )}
      </div>
      <MessageToolbar message={message} />
    </article>
  );
}

export function Report({ message }: { message: Message }) {
  const formats = useFormats();
  return (
    <article
      tabIndex={-1}
      className="group relative mt-2 flex gap-3 px-4 py-1 outline-none md:px-5"
    >
      <span className="flex w-8 shrink-0 justify-center pt-3.5 text-faint">
        <FileText />
      </span>
      <div className="max-w-2xl min-w-0 grow rounded-xl border bg-sunken px-3 py-2.5">
        <Markdown text={message.text} />
        <time dateTime={message.created_at} className="text-xs text-faint">
          {formats.clock(message.created_at)}
        </time>
      </div>
      <MessageToolbar message={message} />
    </article>
  );
}
