/** Applies the server's events to scheduled tasks. */
import type { Frame, Schedule } from "@/api";
import { removeById, upsert } from "@/sync/lists";

export interface Schedules {
  items: Schedule[];
  has_more: boolean;
}

export function hasEnded({ state }: Schedule): boolean {
  return state === "finished" || state === "cancelled";
}

export function applyToSchedules(page: Schedules, frame: Frame, ended: boolean): Schedules {
  if (frame.type !== "schedule.created" && frame.type !== "schedule.updated") return page;
  const schedule = frame.data;
  const items =
    hasEnded(schedule) === ended
      ? upsert(page.items, schedule)
      : removeById(page.items, schedule.id);
  return items === page.items ? page : { ...page, items };
}

export function applyToSchedule(schedule: Schedule, frame: Frame): Schedule {
  return frame.type === "schedule.updated" && frame.data.id === schedule.id ? frame.data : schedule;
}
