/** Filters and sorts a board's tasks, and works out their subtask counts and dependencies. */
import type { Priority, Status, Task } from "@/api";
import { caseFold } from "@/i18n/caseFold";
import { NOBODY, type BoardParams } from "./links";

export const STATUSES = [
  "backlog",
  "todo",
  "in_progress",
  "blocked",
  "in_review",
  "done",
  "cancelled",
] as const satisfies Status[];
const PRIORITIES = ["urgent", "high", "normal", "low"] as const satisfies Priority[];

export interface Rollup {
  done: number;
  total: number;
}

export function isClosed({ status }: Task): boolean {
  return status === "done" || status === "cancelled";
}

/** Whether a task has work that is still to be merged or discarded. */
export function isUndelivered({ delivery }: Task): boolean {
  return Boolean(delivery) && !["in_parent", "merged", "discarded"].includes(delivery ?? "");
}

/** The open tasks below one, at any depth. */
export function openBelow(tasks: Task[], id: string): Task[] {
  return outline(tasks, id).flatMap(([task]) => (isClosed(task) ? [] : task));
}

/** Whether a move has to ask first: for a reason, or about these `open` subtasks. */
export function asksFirst(status: Status, open: Task[]): boolean {
  return status === "blocked" || ((status === "done" || status === "cancelled") && open.length > 0);
}

export function filterTasks<T extends Task>(tasks: T[], { assignee, q = "" }: BoardParams): T[] {
  const words = caseFold(q).split(/\s+/).filter(Boolean);
  return tasks.filter((task) => {
    if (assignee && assignee !== (task.assignee_id ?? NOBODY)) return false;
    const text = words.length > 0 ? caseFold(`#${task.number} ${task.title}`) : "";
    return words.every((word) => text.includes(word));
  });
}

/**
 * Returns the tasks with one status. Open ones sort by priority and then newest first, and closed
 * ones by their last change, after those with unmerged work.
 */
export function columnOf<T extends Task>(tasks: T[], status: Status): T[] {
  const rank = ({ priority }: Task) => PRIORITIES.indexOf(priority);
  return tasks
    .filter((task) => task.status === status)
    .sort((a, b) =>
      isClosed(a)
        ? Number(isUndelivered(b)) - Number(isUndelivered(a)) ||
          Date.parse(b.updated_at) - Date.parse(a.updated_at)
        : rank(a) - rank(b) || b.number - a.number,
    );
}

/**
 * Counts, for each task, all its descendants and how many are done. Cancelled ones do not count.
 */
export function rollupsOf(byId: Map<string, Task>): Map<string, Rollup> {
  const rollups = new Map<string, Rollup>();
  for (const { parent_id, status } of byId.values()) {
    if (status === "cancelled") continue;
    for (let id = parent_id; id; id = byId.get(id)?.parent_id ?? null) {
      const { done, total } = rollups.get(id) ?? { done: 0, total: 0 };
      rollups.set(id, { done: done + Number(status === "done"), total: total + 1 });
    }
  }
  return rollups;
}

/** The numbers of the tasks that an open one still waits for. */
export function waitsFor(task: Task, byId: Map<string, Task>): number[] {
  if (isClosed(task)) return [];
  return task.blocked_by.flatMap((id) => {
    const other = byId.get(id);
    return other && other.status !== "done" ? other.number : [];
  });
}

/** Lists a task's descendants with their depths, each straight after its parent. */
export function outline(below: Task[], parentId: string, depth = 0): [Task, number][] {
  return below
    .filter(({ parent_id }) => parent_id === parentId)
    .flatMap((task) => [[task, depth], ...outline(below, task.id, depth + 1)]);
}

export function indexTasks(tasks: Task[]): Map<string, Task> {
  return new Map(tasks.map((task) => [task.id, task]));
}
