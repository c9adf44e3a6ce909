/** Applies the server's events to boards, tasks and their histories. */
import type { BoardTask, Frame, HistoryKind, Message, Task, TaskDetail } from "@/api";
import { changesMembership } from "@/entities/conversations/reducers";
import { applyToMessage } from "@/entities/messages/reducers";
import { updateEach } from "@/sync/lists";

export interface History {
  items: Message[];
  has_more: boolean;
}

export interface HistoryScope {
  /** The tasks whose entries the history holds. */
  taskIds: string[];
  kind?: HistoryKind;
  authorId?: string;
}

const HISTORY_KINDS: Partial<Record<Message["kind"], HistoryKind>> = {
  text: "discussion",
  owner_quote: "discussion",
  system: "activity",
  brief: "activity",
  activity: "activity",
  checkpoint: "checkpoint",
  artifact: "artifact",
  review: "review",
};

export function applyToBoard(board: BoardTask[], frame: Frame, homeId: string, meId: string) {
  if (frame.type === "task.created" && frame.data.home_id === homeId) {
    if (board.some(({ id }) => id === frame.data.id)) return board;
    const watching = [frame.data.creator_id, frame.data.assignee_id].includes(meId);
    return [{ watching, read_seq: 0, last_seq: 0, ...frame.data }, ...board];
  }
  return updateEach(board, (task) => applyToTask(task, frame, meId));
}

export function applyToTask<T extends BoardTask>(old: T, frame: Frame, meId: string): T {
  switch (frame.type) {
    case "task.updated":
      return supersedes(frame.data, old) ? advance(old, frame.data) : old;
    case "message.created": {
      const { conversation_id, seq, author_id, outsider } = frame.data;
      if (conversation_id !== old.id) return old;
      return advance(old, { last_seq: seq, read_seq: author_id === meId && !outsider ? seq : 0 });
    }
    case "conversation.read":
      if (frame.data.conversation_id !== old.id) return old;
      return advance(old, { read_seq: frame.data.seq });
    default:
      if (!changesMembership(frame) || frame.data.member_id !== meId) return old;
      if (frame.data.conversation.id !== old.id) return old;
      return { ...old, watching: frame.type === "conversation.member_added" };
  }
}

export function applyToDetail(old: TaskDetail, frame: Frame, meId: string): TaskDetail {
  const next = applyToTask(old, frame, meId);
  if (frame.type !== "task.updated") return next;
  // An event lacks the description, and an edit must never pair old text with a new version.
  if (next !== old) return "description" in frame.data ? next : { ...next, version: old.version };
  const descendants = updateEach(old.descendants, (task) =>
    supersedes(frame.data, task) ? frame.data : task,
  );
  return descendants === old.descendants ? old : { ...old, descendants };
}

/**
 * Whether a frame requires loading a task again, because it may change parts that no event carries.
 */
export function outdatesDetail(frame: Frame, taskId: string, task?: TaskDetail): boolean {
  const within = (id: string | null) =>
    id === taskId || (task?.descendants.some((below) => below.id === id) ?? false);
  switch (frame.type) {
    case "task.created":
      return within(frame.data.parent_id);
    case "task.updated":
      return within(frame.data.id) || frame.data.id === task?.parent_id;
    case "target.set":
    case "target.cleared":
      return frame.data.task_id === taskId || (task?.targets.length ?? 0) > 0;
    case "run.updated":
      return frame.data.task_id === taskId;
    case "message.created": {
      const { entry, conversation_id, routing_mode } = frame.data;
      if (entry) return within(entry.task_id);
      const mayAnswer = routing_mode === "decision_reply" || within(conversation_id);
      return mayAnswer && task?.decisions.length !== 0;
    }
    default:
      return changesMembership(frame) && frame.data.conversation.id === taskId;
  }
}

export function applyToHistory(history: History, frame: Frame, scope: HistoryScope): History {
  if (frame.type === "message.created" && isInScope(frame.data, scope)) {
    if (history.items.some(({ id }) => id === frame.data.id)) return history;
    return { ...history, items: [...history.items, frame.data] };
  }
  const items = updateEach(history.items, (message) => applyToMessage(message, frame));
  return items === history.items ? history : { ...history, items };
}

function isInScope(message: Message, { taskIds, kind, authorId }: HistoryScope): boolean {
  return (
    taskIds.includes(message.conversation_id) &&
    (!kind || kind === HISTORY_KINDS[message.kind]) &&
    (!authorId || authorId === message.author_id)
  );
}

/** Whether `next` is the same task and no older. So a late event cannot move a card back. */
function supersedes(next: Task, old: Task): boolean {
  return next.id === old.id && next.version >= old.version;
}

function advance<T extends BoardTask>(old: T, change: Partial<BoardTask>): T {
  const last_seq = Math.max(old.last_seq, change.last_seq ?? 0);
  return { ...old, ...change, last_seq, read_seq: Math.max(old.read_seq, change.read_seq ?? 0) };
}
