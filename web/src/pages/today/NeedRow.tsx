/** Something that needs the signed-in person, with the controls that deal with it. */
import {
  Bell,
  Check,
  CircleHelp,
  CirclePause,
  Eye,
  GitMerge,
  ShieldQuestionMark,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import type { InboxKind, Need } from "@/api";
import { markInboxItem } from "@/entities/inbox/actions";
import { snippetOf } from "@/entities/messages/snippet";
import { OutsiderMark } from "@/entities/messages/Outsider";
import { EntryContent } from "@/entities/tasks/entries";
import { linkToTask } from "@/entities/tasks/links";
import ApprovalCard from "@/features/answer-approval/ApprovalCard";
import { AnswerDecision } from "@/features/answer-decision/AnswerDecision";
import { MergeFromList } from "@/features/merge-branch/MergeFromList";
import { ReplyInTask, ResumeOrCancel } from "@/features/move-task-on/MoveOn";
import { ItemActions, useHeading, useOrigin } from "@/pages/inbox/InboxRow";
import { MessageBody } from "@/pages/message/MessageBody";
import { ActionButton } from "@/ui/ActionButton";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";
import { Mark, Time, TodayRow } from "./TodayRow";

interface Props {
  need: Need;
}

const MARKS: Partial<Record<InboxKind, [LucideIcon, Tone]>> = {
  approval: [ShieldQuestionMark, "warn"],
  question: [CircleHelp, "warn"],
  decision_request: [CircleHelp, "warn"],
  blocker: [CirclePause, "warn"],
  review_request: [Eye, "accent"],
  unmerged: [GitMerge, "accent"],
  pull_request: [GitMerge, "accent"],
  not_committed: [TriangleAlert, "bad"],
  failed_run: [TriangleAlert, "bad"],
  stalled: [CirclePause, "neutral"],
};
const TAKES_A_REPLY: InboxKind[] = ["blocker", "assignment", "changes_requested", "subtask"];

export function NeedRow({ need }: Props) {
  const { task, message, kind } = need;
  const [icon, tone] = MARKS[kind] ?? [Bell, "neutral"];
  const heading = useHeading(need);
  const { link } = useOrigin(need);
  return (
    <TodayRow
      {...(task ? linkToTask(task.id) : link)}
      mark={<Mark icon={icon} tone={tone} />}
      heading={task?.title ?? heading}
      facts={
        <>
          {task && <span className="text-soft">{heading}</span>}
          {message?.outsider && <OutsiderMark outsider={message.outsider} />}
          <Time at={need.created_at} />
        </>
      }
      homeId={task?.home_id ?? need.home_id}
      task={task}
      used={need.used}
    >
      {need.approval ? <ApprovalCard approval={need.approval} /> : <Words need={need} />}
      <Controls need={need} />
    </TodayRow>
  );
}

/** What was said: whole where one has to answer it, and else only its start. */
function Words({ need: { kind, message } }: Props) {
  if (!message || kind === "unmerged" || kind === "pull_request" || kind === "stalled") return null;
  const inBrief = kind === "review_request" || kind === "assignment";
  if (inBrief) {
    const text = snippetOf(message);
    return text && <p className="line-clamp-2 text-sm text-soft">{text}</p>;
  }
  const isAnnounced = message.kind === "announcement" && !message.deleted;
  return (
    <div className="text-soft [&_.prose]:text-sm">
      {isAnnounced ? <EntryContent message={message} /> : <MessageBody message={message} />}
    </div>
  );
}

function Controls({ need }: Props) {
  const t = useText();
  const { id, kind, task, message, stays } = need;
  if (need.approval) return null;
  const isStuck = kind === "stalled" || kind === "failed_run";
  const done = () => markInboxItem(id, true);
  // A row that has no entry in the inbox has the id of its task.
  const settle = id === task?.id ? undefined : done;
  return (
    <div className="flex flex-wrap items-start gap-1.5 empty:hidden [&>form]:w-full">
      {task && message && kind === "decision_request" && (
        <AnswerDecision request={message} taskId={task.id} bare />
      )}
      {task && TAKES_A_REPLY.includes(kind) && <ReplyInTask task={task} onSent={settle} />}
      {task?.stalled && isStuck && <ResumeOrCancel task={task} onResumed={settle} />}
      {task && kind === "unmerged" ? <MergeFromList task={task} /> : <ItemActions item={need} />}
      {!stays && (
        <ActionButton variant="quiet" icon={Check} action={done}>
          {t("done")}
        </ActionButton>
      )}
    </div>
  );
}
