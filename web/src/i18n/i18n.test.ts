import { expect, test } from "vitest";
import { formatDuration, formatsFor, formatSize } from "./formats";
import type { Phrase } from "./text";

const modules = import.meta.glob<Record<string, { phrases: Record<string, Phrase> }>>(
  "../**/strings.ts",
  { eager: true },
);
const phrases = Object.values(modules)
  .flatMap((module) => Object.values(module))
  .flatMap((hook) => Object.values(hook.phrases));

test("each Chinese phrase is Chinese, with the blanks and commands of its English", () => {
  const fixedParts = (text: string) => text.match(/\{\{\w+\}\}|`[^`]+`/g)?.sort();

  expect(phrases.length).toBeGreaterThan(200);
  for (const { en, zh } of phrases) {
    expect(zh).toMatch(/\p{Script=Han}/u);
    expect(fixedParts(zh), zh).toEqual(fixedParts(typeof en === "string" ? en : en.other));
  }
});

test("a day is the reader's day", () => {
  const [evening, night] = ["2030-03-01T15:00:00Z", "2030-03-01T17:00:00Z"];

  expect(formatsFor("en", "UTC").sameDay(evening, night)).toBe(true);
  expect(formatsFor("en", "Asia/Shanghai").sameDay(evening, night)).toBe(false);
  expect(formatsFor("zh-CN", "Asia/Shanghai").day(evening, Date.parse(night))).toBe("昨天");
});

test("a time stays on one line", () => {
  expect(formatsFor("en", "UTC").moment("2030-03-01T15:00:00Z")).toMatch(/ 3:00\u00a0PM$/);
});

test("durations and sizes", () => {
  expect([-900, 7_000, 750_000, 3_723_000].map(formatDuration)).toEqual([
    "0:00",
    "0:07",
    "12:30",
    "1:02:03",
  ]);
  expect([0, 1023, 1536, 50 * 2 ** 20].map(formatSize)).toEqual([
    "0\u00a0B",
    "1023\u00a0B",
    "1.5\u00a0KB",
    "50\u00a0MB",
  ]);
});
