import { expect, test } from "vitest";
import type { Schedule } from "@/api";
import { frame } from "@/test-kit/samples";
import { applyToSchedules } from "./reducers";

test("a cancelled schedule moves to the ended ones", () => {
  const page = { items: [{ id: "a", state: "active" } as Schedule], has_more: false };
  const cancelled = frame("schedule.updated", { id: "a", state: "cancelled" });

  expect(applyToSchedules(page, cancelled, false).items).toEqual([]);
  expect(applyToSchedules({ ...page, items: [] }, cancelled, true).items).toEqual([cancelled.data]);
});
