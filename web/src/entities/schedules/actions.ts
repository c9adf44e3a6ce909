/** The requests that change scheduled tasks. */
import { api, ok, type NewSchedule, type Schedule, type ScheduleChange } from "@/api";
import { write } from "@/sync/live";

const at = (schedule_id: string) => ({ path: { schedule_id } });

export function createSchedule(body: NewSchedule) {
  return write(ok(api.POST("/schedules", { body })), (data) => ({
    type: "schedule.created",
    data,
  }));
}

export function changeSchedule(id: string, body: ScheduleChange) {
  const request = api.PATCH("/schedules/{schedule_id}", { params: at(id), body });
  return write(ok(request), (data) => ({ type: "schedule.updated", data }));
}

export function cancelSchedule(schedule: Schedule) {
  const request = api.DELETE("/schedules/{schedule_id}", { params: at(schedule.id) });
  return write(ok(request), () => ({
    type: "schedule.updated",
    data: { ...schedule, state: "cancelled", next_run_at: null, next_times: [] },
  }));
}

export function fireSchedule(id: string) {
  return ok(api.POST("/schedules/{schedule_id}/run", { params: at(id), body: {} }));
}
