/** Loads boards, tasks and their histories. */
import { useQuery } from "@tanstack/react-query";
import { api, items, ok, type BoardTask, type Task } from "@/api";
import { useMe } from "@/entities/members/queries";
import { updateEach } from "@/sync/lists";
import { liveQuery } from "@/sync/live";
import {
  applyToBoard,
  applyToDetail,
  applyToHistory,
  applyToTask,
  outdatesDetail,
  type History,
  type HistoryScope,
} from "./reducers";

const BOARD = "/conversations/{conversation_id}/tasks";

export function boardQuery(homeId: string, meId: string) {
  return liveQuery({
    queryKey: ["board", homeId, meId],
    load: () => loadBoard(homeId),
    apply: (board, frame) => applyToBoard(board, frame, homeId, meId),
  });
}

/** Loads the task with this number on a board, as a list of one task or none. */
export function taskByNumberQuery(conversation_id: string, number: number, meId: string) {
  return liveQuery({
    queryKey: ["numbered-task", conversation_id, number, meId],
    load: () => items(api.GET(BOARD, { params: { path: { conversation_id }, query: { number } } })),
    apply: (found, frame) => updateEach(found, (task) => applyToTask(task, frame, meId)),
    outdatedBy: (frame) => frame.type === "task.created" && frame.data.number === number,
  });
}

/** Searches every board for tasks, by words of their titles or by number. */
export function taskSearchQuery(q: string) {
  return liveQuery({
    queryKey: ["found-tasks", q],
    load: () => items(api.GET("/tasks", { params: { query: { q } } })),
    outdatedBy: (frame) => frame.type === "task.created",
    transient: true,
  });
}

function loadTask(task_id: string) {
  return ok(api.GET("/tasks/{task_id}", { params: { path: { task_id } } }));
}

export function taskQuery(taskId: string, meId: string) {
  return liveQuery({
    queryKey: ["task", taskId, meId],
    load: () => loadTask(taskId),
    apply: (task, frame) => applyToDetail(task, frame, meId),
    outdatedBy: (frame, task) => outdatesDetail(frame, taskId, task),
  });
}

/** Loads the newest `pages` of a task's history, or only one subtask's entries. */
export function historyQuery(task: Task, scope: HistoryScope, pages: number, subtaskId?: string) {
  const { kind, authorId } = scope;
  const query = { kind: kind && [kind], author_id: authorId, subtask_id: subtaskId };
  async function load(left: number, before?: string): Promise<History> {
    const params = { path: { task_id: task.id }, query: { ...query, before } };
    const page = await ok(api.GET("/tasks/{task_id}/history", { params }));
    if (left === 1 || !page.has_more) return page;
    const older = await load(left - 1, page.items[0]?.id);
    return { ...older, items: [...older.items, ...page.items] };
  }
  return liveQuery({
    queryKey: ["history", task.id, scope, pages],
    load: () => load(pages),
    apply: (history, frame) => applyToHistory(history, frame, scope),
    transient: true,
  });
}

export function useTask(taskId: string) {
  return useQuery(taskQuery(taskId, useMe().id)).data;
}

export function useBoard(homeId: string) {
  return useQuery(boardQuery(homeId, useMe().id)).data;
}

async function loadBoard(conversation_id: string, before?: number): Promise<BoardTask[]> {
  const params = { path: { conversation_id }, query: { before } };
  const page = await ok(api.GET(BOARD, { params }));
  const older = page.has_more ? await loadBoard(conversation_id, page.items.at(-1)?.number) : [];
  return [...page.items, ...older];
}
