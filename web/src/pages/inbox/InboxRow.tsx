/** One inbox item, with the controls that deal with it. */
import { CalendarClock, Check, GitPullRequest, ScrollText, Undo2, Webhook } from "lucide-react";
import type { ComponentType } from "react";
import type { InboxItem } from "@/api";
import { useAgent, useOwnAgents } from "@/entities/agents/queries";
import { useApprovals } from "@/entities/approvals/queries";
import { linkToConversation } from "@/entities/conversations/links";
import { linkToForge } from "@/entities/forges/links";
import { markInboxItem } from "@/entities/inbox/actions";
import { useKindText } from "@/entities/inbox/strings";
import { useMembers } from "@/entities/members/queries";
import { LinkRow } from "@/entities/messages/LinkRow";
import { linkToMessage } from "@/entities/messages/links";
import { linkToRunIn } from "@/entities/runs/links";
import { TaskLink } from "@/entities/tasks/chips";
import { useText as useDeliveryText } from "@/entities/wakes/strings";
import { isHeld } from "@/entities/wakes/verdicts";
import ApprovalCard from "@/features/answer-approval/ApprovalCard";
import ContinueRun from "@/features/control-run/ContinueRun";
import { BranchesFromInbox } from "@/features/merge-branch/BranchesFromInbox";
import ContinueChain from "@/features/release-wake/ContinueChain";
import { RunByHand } from "@/features/release-wake/RunByHand";
import { ReviewFromInbox } from "@/features/review-task/ReviewFromInbox";
import { MessageBody } from "@/pages/message/MessageBody";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { useText } from "./strings";

interface Props {
  item: InboxItem;
}

/**
 * The controls for each `InboxKind`. A kind that is not here can still be opened, and marked done.
 */
const ACTIONS: Partial<Record<string, ComponentType<Props>>> = {
  refused_mention: HeldWakes,
  blocked_wake: HeldWakes,
  failed_run: FailedRun,
  review_request: ReviewFromInbox,
  unmerged: BranchesFromInbox,
  not_committed: BranchesFromInbox,
  pull_request: BranchesFromInbox,
  forge_login: ViewForge,
  schedule_halted: ViewSchedule,
  hook_halted: ViewHook,
  chain_paused: ({ item }) => item.run_id && <ContinueChain runId={item.run_id} />,
};

export const isUndelivered = (kind: string) => kind === "unmerged" || kind === "not_committed";

export function InboxRow({ item }: Props) {
  const { kind, task, message } = item;
  const { place, link } = useOrigin(item);
  // The card of the branch says the same, as it stands now.
  const isOnCard = kind === "unmerged" || (kind === "pull_request" && !item.done);
  return (
    <LinkRow
      {...link}
      memberId={item.from_id}
      heading={useHeading(item)}
      outsider={message?.outsider}
      place={task ? { home_id: task.home_id, conversation_id: task.home_id } : place}
      time={item.created_at}
      controls={<Controls item={item} />}
    >
      {/* An announcement names its task itself. */}
      {task && message?.kind !== "announcement" && <TaskLink task={task} />}
      {message && !isOnCard && (
        <div>
          <MessageBody message={message} />
        </div>
      )}
    </LinkRow>
  );
}

export function useHeading(item: InboxItem): string {
  const t = useKindText();
  const kind: string = item.kind;
  const handle = useMembers().get(item.from_id)?.handle ?? "";
  const who = item.message?.outsider?.name ?? `@${handle}`;
  return t(useKindText.has(kind) ? kind : "other", { who });
}

export function ItemActions({ item }: Props) {
  const Action = ACTIONS[item.kind];
  const delivery = useDeliveryText();
  return (
    <>
      {!item.done && item.kind === "refused_mention" && (
        <p className="w-full text-xs text-faint">{delivery("approveMeaning")}</p>
      )}
      {Action && <Action item={item} />}
    </>
  );
}

function Controls({ item }: Props) {
  const t = useText();
  const approval = useApprovals().find(({ id }) => id === item.approval_id);
  const { link } = useOrigin(item);
  return (
    <>
      {approval && <ApprovalCard approval={approval} />}
      <div className="mt-1 flex flex-wrap gap-1.5">
        <ItemActions item={item} />
        <ButtonLink {...link}>{t("open")}</ButtonLink>
        {/* An approval is settled by its answer, and unmerged work by merging or discarding it. */}
        {!approval && !(item.approval_id && item.done) && !isUndelivered(item.kind) && (
          <ActionButton
            variant="quiet"
            icon={item.done ? Undo2 : Check}
            action={() => markInboxItem(item.id, !item.done)}
          >
            {t(item.done ? "undo" : "done")}
          </ActionButton>
        )}
      </div>
    </>
  );
}

function HeldWakes({ item: { message } }: Props) {
  const own = useOwnAgents();
  if (!message || message.deleted) return null;
  return message.verdicts
    .filter((verdict) => isHeld(verdict) && own.some(({ id }) => id === verdict.agent_id))
    .map((verdict) => (
      <RunByHand
        key={verdict.agent_id}
        messageId={message.id}
        verdict={verdict}
        named={message.verdicts.length > 1 || !message.mention_ids.includes(verdict.agent_id)}
      />
    ));
}

function FailedRun({ item }: Props) {
  const { place } = useOrigin(item);
  const t = useDeliveryText();
  if (!item.run_id) return null;
  return (
    <>
      <ContinueRun runId={item.run_id} />
      <ButtonLink {...linkToRunIn(place, item.run_id)} icon={ScrollText}>
        {t("viewRun")}
      </ButtonLink>
    </>
  );
}

function ViewForge({ item }: Props) {
  const t = useText();
  const projectId = useAgent(item.from_id)?.project_id;
  if (!projectId) return null;
  return (
    <ButtonLink {...linkToForge(projectId)} icon={GitPullRequest}>
      {t("viewForge")}
    </ButtonLink>
  );
}

function ViewHook({ item }: Props) {
  const t = useText();
  const hookId = item.message?.hook?.id;
  if (!hookId) return null;
  return (
    <ButtonLink to="/hooks/$hookId" params={{ hookId }} icon={Webhook}>
      {t("viewHook")}
    </ButtonLink>
  );
}

function ViewSchedule({ item }: Props) {
  const t = useText();
  const scheduleId = item.message?.schedule?.id;
  if (!scheduleId) return null;
  return (
    <ButtonLink to="/schedules/$scheduleId" params={{ scheduleId }} icon={CalendarClock}>
      {t("viewSchedule")}
    </ButtonLink>
  );
}

/**
 * Returns the conversation that an item comes from, and a link to it. An approval has no message,
 * and comes from its task if it has one.
 */
export function useOrigin(item: InboxItem) {
  const { message, task } = item;
  const inTask = task && { home_id: task.home_id, conversation_id: task.id, root_id: null };
  const place = message ?? inTask ?? item;
  return { place, link: message ? linkToMessage(message) : linkToConversation(place) };
}
