import { describe, expect, test } from "vitest";
import type { FollowedThreads } from "@/api";
import type { Reducer } from "@/sync/live";
import { replay } from "@/test-kit/replay";
import { frame, membership, message, NOON, reply, thread } from "@/test-kit/samples";
import { applyToThreads, outdatesThreads } from "./reducers";

describe("lin's threads", () => {
  const asLin: Reducer<FollowedThreads> = (old, next) => applyToThreads(old, next, "lin");
  const seen = { following: true, last_seq: 1, read_seq: 1, last_message_at: NOON };
  const items = ["a", "b"].map((id) => ({ thread: thread(id, seen), root: message(1) }));
  const list = { items, has_more: false, unread: 0 };
  const later = reply("b", 2, "2030-01-01T13:00:00Z");

  test("put the latest reply first, and count threads rather than replies", () => {
    const after = replay(asLin, list, [later, reply("b", 3, "2030-01-01T14:00:00Z")]);

    expect(after.items.map((each) => each.thread.id)).toEqual(["b", "a"]);
    expect(after.unread).toBe(1);
  });

  test("stop counting one that she has read or left", () => {
    const read = frame("conversation.read", { conversation_id: "b", seq: 2 });
    const left = membership("removed", "lin", thread("b"));

    expect(replay(asLin, list, [later, read]).unread).toBe(0);
    expect(replay(asLin, list, [later, left])).toMatchObject({ items: [items[0]], unread: 0 });
  });

  test.each([
    ["a reply in a listed thread", later, false, false],
    ["a first reply elsewhere", reply("c", 1), false, true],
    ["a later reply elsewhere", reply("c", 2), false, false],
    ["a later reply that may be on the next page", reply("c", 2), true, true],
    ["a message in the main line", frame("message.created", message(1)), true, false],
    ["her following another", membership("added", "lin", thread("c")), false, true],
    ["omar's following another", membership("added", "omar", thread("c")), false, false],
  ])("are loaded again only when they must be: %s", (_, next, has_more, outdated) => {
    expect(outdatesThreads(next, "lin", { ...list, has_more })).toBe(outdated);
  });
});
