/** Loads the tasks of all boards that match a filter. */
import { api, ok, type operations, type Task } from "@/api";
import { liveQuery } from "@/sync/live";

type Filter = NonNullable<operations["find_tasks"]["parameters"]["query"]>;

export function allTasksQuery(filter: Filter, pages: number) {
  return liveQuery({
    queryKey: ["all-tasks", filter, pages],
    load: () => load(filter, pages),
    outdatedBy: (frame) => /^task\.|^conversation\.member_/.test(frame.type),
    transient: true,
  });
}

async function load(filter: Filter, pages: number) {
  // By id, since a task that changes between two pages is on both.
  const found = new Map<string, Task>();
  let [offset, has_more] = [0, true];
  for (let loaded = 0; loaded < pages && has_more; loaded++) {
    const page = await ok(api.GET("/tasks", { params: { query: { ...filter, offset } } }));
    for (const task of page.items) found.set(task.id, task);
    [offset, has_more] = [offset + page.items.length, page.has_more];
  }
  return { items: [...found.values()], has_more };
}
