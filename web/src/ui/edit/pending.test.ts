import { expect, test } from "vitest";
import { afterSaving, changedIn, clashingIn, UNTOUCHED, withInput, type Editing } from "./pending";

const OPENED = { name: "scout", permission: "full", engine: "codex", model: "one" };
type Agent = typeof OPENED;

function typing(...inputs: Partial<Agent>[]): Editing<Agent> {
  return inputs.reduce<Editing<Agent>>(
    (editing, input) => ({ ...editing, pending: withInput(editing, input) }),
    { saved: OPENED, groups: [["engine", "model"]], pending: UNTOUCHED },
  );
}

function fallback(editing: Editing<Agent>, change: Partial<Agent>): Editing<Agent> {
  return { ...editing, saved: { ...editing.saved, ...change } };
}

test("a field that only someone else changed is not sent", () => {
  const editing = fallback(typing({ name: "Scout" }), { permission: "read_only" });

  expect(changedIn(editing)).toEqual(["name"]);
  expect(clashingIn(editing)).toEqual([]);
});

test("a field that both changed clashes, unless they agree", () => {
  const editing = typing({ name: "Scout" }, { permission: "ask" });

  expect(clashingIn(fallback(editing, { permission: "read_only" }))).toEqual(["permission"]);
  expect(changedIn(fallback(editing, { permission: "ask" }))).toEqual(["name"]);
});

test("typing on does not make someone else's change count as seen", () => {
  const editing = fallback(typing({ name: "S" }), { name: "Theirs" });

  expect(withInput(editing, { name: "Sc" }).seen).toEqual({ name: "scout" });
});

test("a change that is taken back is not sent", () => {
  const editing = typing({ permission: "ask" }, { permission: "full" });

  expect(changedIn(fallback(editing, { permission: "read_only" }))).toEqual([]);
});

test("a group clashes as a whole", () => {
  const editing = fallback(typing({ model: "two" }), { engine: "opencode" });

  expect(clashingIn(editing)).toEqual(["engine", "model"]);
});

test("what is typed during a save is kept, and goes on from what was saved", () => {
  const { pending, groups } = typing({ name: "Scout 2", permission: "ask" });

  expect(afterSaving(pending, groups, { name: "Scout", permission: "ask" })).toEqual({
    typed: { name: "Scout 2" },
    seen: { name: "Scout" },
  });
});
