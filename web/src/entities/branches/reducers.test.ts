import { expect, test } from "vitest";
import type { Branch } from "@/api";
import { frame } from "@/test-kit/samples";
import { applyToBranches } from "./reducers";

test("a branch is replaced by id, in its own task alone", () => {
  const branches = [{ id: "a", task_id: "one", state: "open" } as Branch];
  const merged = frame("branch.updated", { id: "a", task_id: "one", state: "merged" });

  expect(applyToBranches(branches, merged, "one")).toEqual([merged.data]);
  expect(applyToBranches([], merged, "two")).toEqual([]);
});
