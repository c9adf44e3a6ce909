/** Applies the server's events to scheduled tasks. */
import type { Frame, Hook, Schedule } from "@/api";
import { removeById, upsert } from "@/sync/lists";

/** A list of scheduled tasks, or of hooks. */
export interface Triggers<Trigger> {
  items: Trigger[];
  has_more: boolean;
}

export type Schedules = Triggers<Schedule>;

export function hasEnded({ state }: Schedule | Hook): boolean {
  return state === "finished" || state === "cancelled";
}

/** Puts one in the list of the ended or of the current ones if it belongs there, or takes it out. */
export function placeInList<Trigger extends Schedule | Hook>(
  page: Triggers<Trigger>,
  changed: Trigger,
  ended: boolean,
): Triggers<Trigger> {
  const items =
    hasEnded(changed) === ended ? upsert(page.items, changed) : removeById(page.items, changed.id);
  return items === page.items ? page : { ...page, items };
}

export function applyToSchedules(page: Schedules, frame: Frame, ended: boolean): Schedules {
  if (frame.type !== "schedule.created" && frame.type !== "schedule.updated") return page;
  return placeInList(page, frame.data, ended);
}

export function applyToSchedule(schedule: Schedule, frame: Frame): Schedule {
  return frame.type === "schedule.updated" && frame.data.id === schedule.id ? frame.data : schedule;
}
