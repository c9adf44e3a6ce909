import { expect, test } from "vitest";
import type { BoardTask, Frame, TaskDetail } from "@/api";
import { replay } from "@/test-kit/replay";
import { frame, message, task } from "@/test-kit/samples";
import {
  applyToBoard,
  applyToDetail,
  applyToHistory,
  outdatesDetail,
  type History,
} from "./reducers";

const onBoard = (board: BoardTask[], next: Frame) => applyToBoard(board, next, "general", "lin");
const said = (seq: number, fields = {}) =>
  frame("message.created", message(seq, { conversation_id: "t1", ...fields }));
const detail = {
  ...task(1),
  ...{ watching: true, read_seq: 0, last_seq: 0, description: "old" },
  ...{ descendants: [task(2, { parent_id: "t1" })], decisions: [], targets: [] },
} as unknown as TaskDetail;

test("a board takes its own tasks, their changes and their unread cursors", () => {
  const board = replay(
    onBoard,
    [],
    [
      frame("task.created", task(1)),
      frame("task.created", task(2, { home_id: "random" })),
      said(1, { author_id: "lin" }),
      frame("conversation.member_added", { conversation: { id: "t1" }, member_id: "lin" }),
      frame("task.updated", task(1, { status: "done", version: 2 })),
      said(2),
    ],
  );

  expect(board).toMatchObject([
    { id: "t1", status: "done", watching: true, read_seq: 1, last_seq: 2 },
  ]);
});

test("a late frame does not move a card back", () => {
  const board = onBoard([], frame("task.created", task(1, { status: "done", version: 3 })));

  expect(onBoard(board, frame("task.updated", task(1, { version: 2 })))).toBe(board);
});

test("a task's version moves only together with its description", () => {
  const changed = task(1, { status: "todo", version: 2 });
  const after = (data: object) => applyToDetail(detail, frame("task.updated", data), "lin");

  expect(after(changed)).toMatchObject({ status: "todo", version: 1, description: "old" });
  expect(after({ ...changed, description: "new" })).toMatchObject({
    version: 2,
    description: "new",
  });
  expect(after(task(2, { status: "done" })).descendants).toMatchObject([{ status: "done" }]);
});

test("a task is loaded again for what happens below it, and for nothing else", () => {
  const outdates = (next: Frame) => outdatesDetail(next, "t1", detail);

  expect(outdates(frame("task.created", task(3, { parent_id: "t2" })))).toBe(true);
  expect(outdates(said(1, { entry: { task_id: "t2" } }))).toBe(true);
  expect(outdates(frame("task.created", task(3)))).toBe(false);
  expect(outdates(said(1))).toBe(false);
});

test("a history takes the entries that its filters let through", () => {
  const scope = { taskIds: ["t1", "t2"], kind: "activity" as const, authorId: "omar" };
  const history = replay<History>(
    (old, next) => applyToHistory(old, next, scope),
    { items: [], has_more: false },
    [
      said(1, { kind: "brief" }),
      said(2),
      said(3, { kind: "activity", author_id: "lin" }),
      said(1, { kind: "activity", conversation_id: "t2" }),
      said(1, { kind: "activity", conversation_id: "t3" }),
    ],
  );

  expect(history.items.map(({ id }) => id)).toEqual(["t1-1", "t2-1"]);
});
