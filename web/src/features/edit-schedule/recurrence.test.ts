import { expect, test } from "vitest";
import type { When } from "@/api";
import { defaultRecurrence, recurrenceOf, whenOf, type Recurrence } from "./recurrence";

const timezone = "America/New_York";

test.each<[When, Partial<Recurrence>]>([
  [{ cron: "0 18 * * *" }, { repeat: "daily", time: "18:00" }],
  [{ cron: "5 9 * * 1-5" }, { repeat: "weekdays", time: "09:05" }],
  [{ cron: "0 0 * * 7" }, { repeat: "weekly", time: "00:00", weekday: "7" }],
  [{ cron: "30 8 L * *" }, { repeat: "monthly", day: "L" }],
  [{ cron: "0 8 1 * 1" }, { repeat: "cron" }],
  [{ cron: "*/5 * * * *" }, { repeat: "cron" }],
  [{ every_seconds: 7200 }, { repeat: "interval", count: "2", unit: "hours" }],
  [{ every_seconds: 90 }, { repeat: "interval", count: "1.5", unit: "minutes" }],
  // Two hours after the clocks go forward.
  [{ at: "2030-03-10T09:00:00.000Z" }, { repeat: "once", moment: "2030-03-10T05:00" }],
])("%j is shown as %j, and saved as it was", (when, shown) => {
  const recurrence = recurrenceOf({ ...when, timezone });

  expect(recurrence).toMatchObject(shown);
  expect(whenOf(recurrence)).toEqual({ ...when, timezone });
});

test("a rhythm with an empty field has no times", () => {
  const empty: Partial<Recurrence>[] = [
    { time: "" },
    { repeat: "once" },
    { repeat: "interval", count: "" },
  ];

  for (const fields of empty)
    expect(whenOf({ ...defaultRecurrence("UTC"), ...fields })).toBeUndefined();
});
