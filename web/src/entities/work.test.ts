import { expect, test } from "vitest";
import type { Branch, Project, Schedule, Session, Sessions } from "@/api";
import { applyToBranches } from "@/entities/branches/reducers";
import { applyToProjects } from "@/entities/machines/reducers";
import { applyToSchedules } from "@/entities/schedules/reducers";
import { applyToSessions } from "@/entities/sessions/reducers";
import { frame } from "@/test-kit/samples";

test("one session is current in a conversation, and an archived one changes lists", () => {
  const session = (id: string, fields: Partial<Session> = {}) =>
    ({
      id,
      agent_id: "scout",
      conversation_id: "dm",
      current: true,
      archived: false,
      ...fields,
    }) as Session;
  const page = { items: [session("a"), session("b", { conversation_id: "general" })] } as Sessions;
  const after = (changed: Session, archived = false) =>
    applyToSessions(page, frame("session.updated", changed), { agentId: "scout", archived }).items;

  expect(after(session("c")).map(({ current }) => current)).toEqual([false, true, true]);
  expect(after(session("a", { archived: true, current: false }))).toEqual([page.items[1]]);
  expect(after(session("c", { archived: true, current: false }), true)).toHaveLength(3);
  expect(after(session("c", { agent_id: "smith" }))).toBe(page.items);
  expect(after(session("c", { origin: "job" }))).toBe(page.items);
});

test("a cancelled schedule moves to the ended ones", () => {
  const page = { items: [{ id: "a", state: "active" } as Schedule], has_more: false };
  const cancelled = frame("schedule.updated", { id: "a", state: "cancelled" });

  expect(applyToSchedules(page, cancelled, false).items).toEqual([]);
  expect(applyToSchedules({ ...page, items: [] }, cancelled, true).items).toEqual([cancelled.data]);
});

test("a branch is replaced by id, in its own task alone", () => {
  const branches = [{ id: "a", task_id: "one", state: "open" } as Branch];
  const merged = frame("branch.updated", { id: "a", task_id: "one", state: "merged" });

  expect(applyToBranches(branches, merged, "one")).toEqual([merged.data]);
  expect(applyToBranches([], merged, "two")).toEqual([]);
});

test("a project follows its updates", () => {
  const updated = frame("project.updated", { id: "a", repository: "abc" });

  expect(applyToProjects([{ id: "a" } as Project], updated)).toEqual([updated.data]);
});
