import { describe, expect, test } from "vitest";
import type { Conversation, ConversationInfo, Message } from "@/api";
import type { Reducer } from "@/sync/live";
import { replay } from "@/test-kit/replay";
import { conversation, frame, membership, message, reply, thread } from "@/test-kit/samples";
import { applyToConversation, applyToConversations, revealsHistory } from "./reducers";

const sent = (seq: number, fields?: Partial<Message>) =>
  frame("message.created", message(seq, fields));

/** Returns a conversation as events carry it, without any reader's own fields. */
export function info(fields: Partial<Conversation>): ConversationInfo {
  const personal = ["joined", "following", "read_seq", "unread"];
  const entries = Object.entries(conversation(fields)).filter(([key]) => !personal.includes(key));
  return Object.fromEntries(entries) as ConversationInfo;
}

describe("conversations, as lin sees them", () => {
  const asLin: Reducer<Conversation[]> = (list, next) => applyToConversations(list, next, "lin");
  const membership = (
    change: "added" | "removed",
    member_id: string,
    fields: Partial<Conversation>,
  ) => frame(`conversation.member_${change}`, { conversation: info(fields), member_id });

  test("unread counts what came after her cursor or her own last message", () => {
    const read = frame("conversation.read", { conversation_id: "general", seq: 3 });
    const frames = [sent(1), sent(2, { author_id: "lin" }), sent(3), sent(4), sent(5)];

    expect(replay(asLin, [conversation()], frames)).toMatchObject([{ last_seq: 5, unread: 3 }]);
    expect(replay(asLin, [conversation()], [...frames, read])).toMatchObject([{ unread: 2 }]);
  });

  test("a rename keeps her place", () => {
    const renamed = frame("conversation.updated", info({ name: "lobby", last_seq: 1 }));

    const list = replay(asLin, [conversation()], [sent(1), renamed, sent(2)]);

    expect(list).toMatchObject([{ name: "lobby", last_seq: 2, unread: 2 }]);
  });

  test("a public channel counts unread only while she is in it", () => {
    const created = [frame("conversation.created", info({})), sent(1)];
    const joined = [...created, membership("added", "lin", { last_seq: 1 }), sent(2)];
    const left = [...joined, membership("removed", "lin", { last_seq: 2 })];

    expect(replay(asLin, [], created)).toMatchObject([{ joined: false, unread: 0 }]);
    expect(replay(asLin, [], joined)).toMatchObject([{ joined: true, unread: 1 }]);
    expect(replay(asLin, [], left)).toMatchObject([{ joined: false, unread: 0 }]);
  });

  test("a private channel comes and goes with her membership, not another's", () => {
    const secret = { private: true, last_seq: 7 };
    const added = [membership("added", "lin", secret), membership("removed", "omar", secret)];

    expect(replay(asLin, [], added)).toMatchObject([{ joined: true, read_seq: 7 }]);
    expect(replay(asLin, [], [...added, membership("removed", "lin", secret)])).toEqual([]);
  });

  test.each<[string, string, Partial<Conversation>, boolean]>([
    ["her joining a private channel", "lin", { private: true }, true],
    ["another's", "omar", { private: true }, false],
    ["her joining a public one", "lin", {}, false],
    ["her following a private thread", "lin", { private: true, kind: "thread" }, false],
    ["her watching a private task", "lin", { private: true, kind: "task" }, false],
  ])("everything is loaded again only if she has missed events: %s", (_, who, of, missed) => {
    expect(revealsHistory(membership("added", who, of), "lin")).toBe(missed);
  });

  test("a new DM is joined, and a thread is not listed", () => {
    const dm = info({ id: "dm", kind: "dm", member_ids: ["lin", "omar"] });
    const thread = info({ id: "thread", kind: "thread" });

    const list = replay(
      asLin,
      [],
      [frame("conversation.created", dm), frame("conversation.created", thread)],
    );

    expect(list).toMatchObject([{ id: "dm", joined: true }]);
  });
});

describe("following, as lin sees it", () => {
  const asLin: Reducer<Conversation> = (old, next) => applyToConversation(old, next, "lin");
  const outside = thread("a", { joined: false });

  test("counts unread replies even outside the channel, until she stops", () => {
    const followed = [reply("a", 1), membership("added", "lin", outside)];
    const stopped = [...followed, membership("removed", "lin", outside)];

    expect(replay(asLin, outside, followed)).toMatchObject({ following: true, unread: 1 });
    expect(replay(asLin, outside, stopped)).toMatchObject({ following: false, unread: 0 });
  });

  test("is not changed by another's, or in another thread, and ends with the channel", () => {
    const others = [membership("added", "omar", outside), membership("added", "lin", thread("b"))];
    const left = membership("removed", "lin", conversation());

    expect(replay(asLin, outside, others)).toBe(outside);
    expect(replay(asLin, thread("a", { following: true }), [left]).following).toBe(false);
  });
});

test("a task's discussion is not listed among the channels", () => {
  const discussion = conversation({ id: "t1", kind: "task", home_id: "general" });

  expect(applyToConversations([], frame("conversation.created", discussion), "lin")).toEqual([]);
});
