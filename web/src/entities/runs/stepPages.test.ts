import { expect, it } from "vitest";
import type { Frame, Step } from "@/api";
import { outdatesPage, STEPS_PER_PAGE, withGaps, type StepPage } from "./stepPages";

const steps = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ key: `k${index}`, state: "done" }) as Step);
const page = (offset: number, items = steps(STEPS_PER_PAGE)): StepPage => ({
  items,
  offset,
  has_more: true,
  total: 500,
});
const signal = (run_id: string, changed_key: string | null = null) =>
  ({ type: "run.transcript", data: { run_id, changed_key } }) as Frame;
const UPDATE = { type: "run.updated", data: { id: "run" } } as Frame;

it.each([
  ["the first, for a new step", signal("run"), page(0), true],
  ["the last, for a new step", signal("run"), page(80, steps(3)), true],
  ["no other, for a new step", signal("run"), page(40), false],
  ["the one whose step has changed", signal("run", "k7"), page(40), true],
  ["none, for another run", signal("other", "k7"), page(0), false],
  ["no settled one, when the run changes", UPDATE, page(40), false],
  ["any, after a reconnection", { type: "caught_up" } as Frame, page(40), true],
])("loads a page again: %s", (_, frame, loaded, expected) => {
  expect(outdatesPage(frame, "run", loaded)).toBe(expected);
});

it("joins missing pages into gaps, and counts a short last page as it is", () => {
  const [step] = steps(1) as [Step];
  expect(withGaps([[step], undefined, undefined, [step], undefined], 165)).toEqual([
    step,
    { pages: [1, 2], count: 80 },
    step,
    { pages: [4], count: 5 },
  ]);
});
