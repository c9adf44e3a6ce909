/** Finds the instant at which a calendar day begins in a time zone. */
import { instantOf } from "@/i18n/zones";

const DAY_MS = 86_400_000;

export function startOfDay(day: string, timeZone: string, daysLater = 0): string {
  return instantOf(Date.parse(day) + daysLater * DAY_MS, timeZone);
}
