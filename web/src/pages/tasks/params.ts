/** Reads the filters of the list of all tasks from its URL. */
import { textParam } from "@/ui/urlParams";

export type TasksParams = Partial<
  Record<"q" | "status" | "assignee" | "priority" | "board", string>
>;

export function readTasksParams(search: Record<string, unknown>): TasksParams {
  const names = ["q", "status", "assignee", "priority", "board"];
  return Object.fromEntries(names.map((name) => [name, textParam(search[name])]));
}
