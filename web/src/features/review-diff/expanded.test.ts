import { expect, test } from "vitest";
import type { FileDiff } from "@/api";
import { initiallyExpanded } from "./expanded";

const expanded = (lengths: Record<string, number>) => [
  ...initiallyExpanded(
    Object.entries(lengths).map(
      ([path, length]) => ({ path, diff: "+".repeat(length) }) as FileDiff,
    ),
  ),
];

test("a file that is too long folds none of those after it", () => {
  expect(expanded({ readme: 100, lock: 100_000, source: 2_000 })).toEqual(["readme", "source"]);
});

test("many files together are folded as one long one is", () => {
  expect(expanded({ a: 25_000, b: 25_000, c: 25_000 })).toEqual(["a", "b"]);
});
