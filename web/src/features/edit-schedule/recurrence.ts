/** Converts between a schedule's times as the form holds them and as the server takes them. */
import type { When } from "@/api";
import { clockAt, instantOf } from "@/i18n/zones";

export const REPEATS = [
  "daily",
  "weekdays",
  "weekly",
  "monthly",
  "interval",
  "once",
  "cron",
] as const;
export const UNITS = { minutes: 60, hours: 3600, days: 86_400 };

/** The form's fields. Each kind of repeat reads only some, and the rest keep what was typed. */
export interface Recurrence {
  repeat: (typeof REPEATS)[number];
  timezone: string;
  /** The time of day, as in 18:00. */
  time: string;
  /** The day of the week. Monday is 1. */
  weekday: string;
  /** The day of the month. `L` is the last. */
  day: string;
  count: string;
  unit: keyof typeof UNITS;
  /** The date and time in `timezone`, as in 2030-01-07T18:00. */
  moment: string;
  cron: string;
}

export function defaultRecurrence(timezone: string): Recurrence {
  const defaults = { time: "18:00", weekday: "1", day: "1", count: "1", moment: "", cron: "" };
  return { ...defaults, repeat: "daily", unit: "hours", timezone };
}

/**
 * Converts the form's fields for the server. It returns undefined while a needed field is empty.
 */
export function whenOf(recurrence: Recurrence): When | undefined {
  const { repeat, timezone, time, count, moment } = recurrence;
  if (repeat === "cron")
    return recurrence.cron.trim() ? { cron: recurrence.cron.trim(), timezone } : undefined;
  if (repeat === "once")
    return moment.length === 16
      ? { at: instantOf(Date.parse(`${moment}Z`), timezone), timezone }
      : undefined;
  if (repeat === "interval") {
    const every_seconds = Math.round(Number(count) * UNITS[recurrence.unit]);
    return every_seconds > 0 ? { every_seconds, timezone } : undefined;
  }
  const [hour, minute] = time.split(":").map(Number);
  const days = {
    daily: "* * *",
    weekdays: "* * 1-5",
    weekly: `* * ${recurrence.weekday}`,
    monthly: `${recurrence.day} * *`,
  };
  return minute === undefined
    ? undefined
    : { cron: `${minute} ${hour ?? 0} ${days[repeat]}`, timezone };
}

export function recurrenceOf({ at, every_seconds, cron, timezone }: When): Recurrence {
  const defaults = defaultRecurrence(timezone ?? "UTC");
  if (at) return { ...defaults, repeat: "once", moment: clockAt(at, defaults.timezone) };
  if (every_seconds) {
    const unit =
      (["days", "hours"] as const).find((each) => every_seconds % UNITS[each] === 0) ?? "minutes";
    return { ...defaults, repeat: "interval", unit, count: String(every_seconds / UNITS[unit]) };
  }
  return { ...defaults, cron: cron ?? "", ...readCron(cron ?? "") };
}

function readCron(cron: string): Partial<Recurrence> {
  const [, minute = "", hour = "", day, weekday] =
    /^(\d\d?) (\d\d?) (\*|[1-9]\d?|L) \* (\*|[0-7]|1-5)$/.exec(cron) ?? [];
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (!day || !weekday || (day !== "*" && weekday !== "*")) return { repeat: "cron" };
  if (day !== "*") return { repeat: "monthly", time, day };
  if (weekday === "*") return { repeat: "daily", time };
  if (weekday === "1-5") return { repeat: "weekdays", time };
  return { repeat: "weekly", time, weekday: weekday.replace("0", "7") };
}
