/** Builds and reads the URLs of boards and tasks. */
import { linkOptions } from "@tanstack/react-router";
import { textParam } from "@/ui/urlParams";

export interface BoardParams {
  view?: "list";
  /** A member's id, or `NOBODY`. */
  assignee?: string;
  q?: string;
}

export const NOBODY = "nobody";

export function readBoardParams({ view, assignee, q }: Record<string, unknown>): BoardParams {
  return {
    view: view === "list" ? view : undefined,
    assignee: textParam(assignee),
    q: textParam(q),
  };
}

export function readTaskParams({ entry }: Record<string, unknown>): { entry?: string } {
  return { entry: textParam(entry) };
}

export function linkToBoard(conversationId: string) {
  return linkOptions({ to: "/board/$conversationId", params: { conversationId } });
}

/**
 * Returns a task's URL. `entry` is the id of a message in its history, to scroll to and highlight.
 */
export function linkToTask(taskId: string, entry?: string) {
  return linkOptions({ to: "/t/$taskId", params: { taskId }, search: { entry } });
}
