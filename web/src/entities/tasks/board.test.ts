import { expect, test } from "vitest";
import type { Task } from "@/api";
import { task } from "@/test-kit/samples";
import { columnOf, filterTasks, indexTasks, outline, rollupsOf, waitsFor } from "./board";
import { NOBODY } from "./links";

const last = task(5, { parent_id: "t1", blocked_by: ["t2", "t3"], priority: "low" });
const board = [
  task(1, { title: "Ship the Importer", assignee_id: "lin" }),
  task(2, { parent_id: "t1", priority: "urgent" }),
  task(4, { parent_id: "t1", status: "cancelled" }),
  last,
  task(3, { parent_id: "t2", status: "done" }),
];
const numbers = (tasks: Task[]) => tasks.map(({ number }) => number);

test("a filter takes words in any order and case, a number, and an assignee", () => {
  expect(numbers(filterTasks(board, { q: "importer SHIP" }))).toEqual([1]);
  expect(numbers(filterTasks(board, { q: "#4" }))).toEqual([4]);
  expect(numbers(filterTasks(board, { assignee: NOBODY }))).toEqual([2, 4, 5, 3]);
});

test("a column is in order of priority, and an outline in order of descent", () => {
  expect(numbers(columnOf(board, "backlog"))).toEqual([2, 1, 5]);
  expect(outline(board, "t1").map(([{ number }, depth]) => `${number}:${depth}`)).toEqual([
    "2:0",
    "3:1",
    "4:0",
    "5:0",
  ]);
});

test("a rollup counts all descendants but the cancelled, and a task waits for what is not done", () => {
  expect(rollupsOf(indexTasks(board)).get("t1")).toEqual({ done: 1, total: 3 });
  expect(waitsFor(last, indexTasks(board))).toEqual([2]);
});
