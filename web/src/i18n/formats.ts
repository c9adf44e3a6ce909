/** Formats times, sizes and lists, in the reader's language and zone. */
import { LANGUAGE_TAGS, useLocale } from "./locale";

const DAY_MS = 86_400_000;

type Formats = ReturnType<typeof createFormats>;

// Making an `Intl` formatter is slow, and every message needs one.
const made = new Map<string, Formats>();

export function useFormats(): Formats {
  const { language, timezone } = useLocale();
  return formatsFor(LANGUAGE_TAGS[language], timezone);
}

export function formatsFor(tag: string, timeZone: string): Formats {
  const key = `${tag} ${timeZone}`;
  const formats = made.get(key) ?? createFormats(tag, timeZone);
  made.set(key, formats);
  return formats;
}

function createFormats(tag: string, timeZone: string) {
  const format = (options: Intl.DateTimeFormatOptions, locale = tag) => {
    const formatter = new Intl.DateTimeFormat(locale, { ...options, timeZone });
    // So that no line breaks between a time and its AM or PM.
    return (time: string | number) =>
      formatter.format(new Date(time)).replace(/\s(?=[AP]M$)/, "\u00a0");
  };
  const clock = format({ timeStyle: "short" });
  const fullDate = format({ dateStyle: "full" });
  const moment = format({ dateStyle: "medium", timeStyle: "short" });
  const date = format({ year: "numeric", month: "2-digit", day: "2-digit" }, "en-US");
  const relative = new Intl.RelativeTimeFormat(tag, { numeric: "auto" });
  const numbers = new Intl.NumberFormat(tag);
  const calendar = new Intl.DateTimeFormat(tag, {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
  const list = new Intl.ListFormat(tag, { style: "narrow" });
  /** Counts calendar days in the reader's zone, which are not all 24 hours long. */
  const daysBetween = (from: string | number, to: string | number) =>
    Math.round((Date.parse(date(to)) - Date.parse(date(from))) / DAY_MS);

  return {
    clock,
    moment,
    sameDay: (a: string, b: string) => date(a) === date(b),
    day(time: string, now = Date.now()): string {
      const days = daysBetween(now, time);
      return days === 0 || days === -1 ? relative.format(days, "day") : fullDate(time);
    },
    /** Formats a time with its date, or without if it is today's. */
    recent: (time: string) => (daysBetween(Date.now(), time) === 0 ? clock(time) : moment(time)),
    /** Formats a calendar day such as 2030-03-01, which is the same in every zone. */
    date: (day: string) => calendar.format(new Date(day)),
    /** Lists the weekdays for a select field. Monday is 1, and 1 January 2024 was a Monday. */
    weekdays: (weekday: "long" | "short" = "long") =>
      [1, 2, 3, 4, 5, 6, 7].map(
        (day) =>
          [String(day), new Date(2024, 0, day).toLocaleDateString(tag, { weekday })] as const,
      ),
    number: (value: number) => numbers.format(value),
    list: (names: string[]) => list.format(names),
  };
}

/** Formats a duration as a stopwatch does: 0:07, 12:30, 1:02:03. */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(Math.floor(milliseconds / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

export function formatSize(bytes: number): string {
  const units = ["B", "KB", "MB", "GB"];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))}\u00a0${units[power] ?? ""}`;
}
