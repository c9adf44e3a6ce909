/** Loads scheduled tasks, their firings, and a preview of when one would fire. */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok, type Language, type When } from "@/api";
import { liveQuery } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { applyToSchedule, applyToSchedules, type Schedules } from "./reducers";

const LAST_RESULTS = 10;

/**
 * Loads the scheduled tasks. `language` is in the key because the server describes their times in
 * the profile's.
 */
export function schedulesQuery(ended: boolean, pages: number, language: Language) {
  return liveQuery({
    queryKey: ["schedules", ended, pages, language],
    load: () =>
      loadPages<Schedules>(pages, (last) =>
        ok(api.GET("/schedules", { params: { query: { ended, before: last?.id } } })),
      ),
    apply: (page, frame) => applyToSchedules(page, frame, ended),
  });
}

export function scheduleQuery(schedule_id: string, language: Language) {
  return liveQuery({
    queryKey: ["schedule", schedule_id, language],
    load: () => ok(api.GET("/schedules/{schedule_id}", { params: { path: { schedule_id } } })),
    apply: applyToSchedule,
  });
}

export function firingsQuery(schedule_id: string) {
  const params = { path: { schedule_id }, query: { limit: LAST_RESULTS } };
  return liveQuery({
    queryKey: ["firings", schedule_id],
    load: () => items(api.GET("/schedules/{schedule_id}/firings", { params })),
    outdatedBy: (frame) =>
      (frame.type === "schedule.updated" && frame.data.id === schedule_id) ||
      (frame.type === "run.updated" && frame.data.purpose === "firing"),
  });
}

export function timesQuery(when: When) {
  return queryOptions({
    queryKey: ["times", when],
    gcTime: 0,
    queryFn: () => ok(api.POST("/schedules/preview", { body: { when } })),
  });
}
