import { expect, test } from "vitest";
import type { Session, Sessions } from "@/api";
import { frame } from "@/test-kit/samples";
import { applyToSessions } from "./reducers";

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
