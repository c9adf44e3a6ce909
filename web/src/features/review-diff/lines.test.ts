import { expect, test } from "vitest";
import { lineIndexFor, linesOf } from "./lines";

const LINES = linesOf(
  "@@ -1,2 +1,2 @@\n def a():\n--- old\n+++ new\r\n@@ -9 +9,2 @@ def b():\n end\n+more\n\\ No newline at end of file\n",
);

test("lines are numbered through each hunk, whatever their text begins with", () => {
  expect(
    LINES.filter(({ number }) => number).map(({ kind, number, text }) => [kind, number, text]),
  ).toEqual([
    ["kept", 1, "def a():"],
    ["removed", 2, "-- old"],
    ["added", 2, "++ new"],
    ["kept", 9, "end"],
    ["added", 10, "more"],
  ]);
  expect(linesOf("")).toEqual([]);
});

test("a comment stands below today's line, or at the end if the diff no longer has it", () => {
  expect([2, 9, 50].map((currentLine) => lineIndexFor(LINES, currentLine))).toEqual([
    3,
    5,
    LINES.length - 1,
  ]);
});

test("a comment on a deleted file is about line 1", () => {
  expect(linesOf("@@ -1 +0,0 @@\n-gone")[1]).toMatchObject({ number: 1, currentLine: 1 });
});
