import { describe, expect, test } from "vitest";
import type { Conversation, FollowedThreads, Grant, Inbox, InboxItem, Message } from "@/api";
import { applyToConversation } from "@/entities/conversations/reducers";
import { applyToGrants, changesReach } from "@/entities/grants/reducers";
import {
  applyToInbox,
  applyToThreads,
  outdatesInbox,
  outdatesThreads,
} from "@/entities/inbox/reducers";
import { applyToMatches, applyToMessage } from "@/entities/messages/reducers";
import { applyToChain } from "@/entities/runs/reducers";
import type { Reducer } from "@/sync/live";
import { loadPages } from "@/sync/pages";
import { play } from "@/test-kit/replay";
import { conversation, frame, message, NOON } from "@/test-kit/samples";

const updated = (fields: Partial<Message>) => frame("message.updated", message(1, fields));
const thread = (id: string, fields: Partial<Conversation> = {}) =>
  conversation({ id, kind: "thread", home_id: "general", root_id: `root-${id}`, ...fields });
const reply = (id: string, seq: number, created_at = NOON) =>
  frame(
    "message.created",
    message(seq, { conversation_id: id, root_id: `root-${id}`, created_at }),
  );
const membership = (change: "added" | "removed", member_id: string, of: Conversation) =>
  frame(`conversation.member_${change}`, { conversation: of, member_id });

describe("a message", () => {
  const reaction = (change: "added" | "removed", member_id: string, emoji: string) =>
    frame(`reaction.${change}`, { message_id: "general-1", member_id, emoji });

  test("gathers reactions by emoji, and drops one that nobody gives any more", () => {
    const { reactions } = play(applyToMessage, message(1), [
      reaction("added", "lin", "👍"),
      reaction("added", "omar", "👍"),
      reaction("added", "lin", "🎉"),
      reaction("removed", "lin", "🎉"),
    ]);

    expect(reactions).toEqual([{ emoji: "👍", member_ids: ["lin", "omar"] }]);
  });

  test("takes an edit, and keeps the replies that the edit's answer did not know of", () => {
    const root = message(1, { thread: { id: "t", reply_count: 3, last_reply_at: NOON } });

    const edited = play(applyToMessage, root, [updated({ text: "new", edited_at: NOON })]);

    expect(edited).toMatchObject({ text: "new", thread: { reply_count: 3 } });
  });

  test("once deleted, takes no reaction and leaves search results", () => {
    const frames = [updated({ deleted: true }), reaction("added", "lin", "👍")];

    expect(play(applyToMessage, message(1), frames).reactions).toEqual([]);
    expect(play(applyToMatches, [message(1), message(2)], frames)).toEqual([message(2)]);
  });
});

describe("following, as lin sees it", () => {
  const asLin: Reducer<Conversation> = (old, next) => applyToConversation(old, next, "lin");
  const outside = thread("a", { joined: false });

  test("counts unread replies even outside the channel, until she stops", () => {
    const followed = [reply("a", 1), membership("added", "lin", outside)];
    const stopped = [...followed, membership("removed", "lin", outside)];

    expect(play(asLin, outside, followed)).toMatchObject({ following: true, unread: 1 });
    expect(play(asLin, outside, stopped)).toMatchObject({ following: false, unread: 0 });
  });

  test("is not changed by another's, or in another thread, and ends with the channel", () => {
    const others = [membership("added", "omar", outside), membership("added", "lin", thread("b"))];
    const left = membership("removed", "lin", conversation());

    expect(play(asLin, outside, others)).toBe(outside);
    expect(play(asLin, thread("a", { following: true }), [left]).following).toBe(false);
  });
});

describe("lin's threads", () => {
  const asLin: Reducer<FollowedThreads> = (old, next) => applyToThreads(old, next, "lin");
  const seen = { following: true, last_seq: 1, read_seq: 1, last_message_at: NOON };
  const items = ["a", "b"].map((id) => ({ thread: thread(id, seen), root: message(1) }));
  const list = { items, has_more: false, unread: 0 };
  const later = reply("b", 2, "2030-01-01T13:00:00Z");

  test("put the latest reply first, and count threads rather than replies", () => {
    const after = play(asLin, list, [later, reply("b", 3, "2030-01-01T14:00:00Z")]);

    expect(after.items.map((each) => each.thread.id)).toEqual(["b", "a"]);
    expect(after.unread).toBe(1);
  });

  test("stop counting one that she has read or left", () => {
    const read = frame("conversation.read", { conversation_id: "b", seq: 2 });
    const left = membership("removed", "lin", thread("b"));

    expect(play(asLin, list, [later, read]).unread).toBe(0);
    expect(play(asLin, list, [later, left])).toMatchObject({ items: [items[0]], unread: 0 });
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

describe("an inbox", () => {
  const entry = { id: "one", done: false, message: message(1) } as InboxItem;
  const inbox = { items: [entry], has_more: true, waiting: 70 };
  const waiting: Reducer<Inbox> = (old, next) => applyToInbox(old, next, false);
  const marked = (done: boolean) => frame("inbox.updated", { id: "one", done });

  test("loses an entry that is done, and counts it once", () => {
    expect(play(waiting, inbox, [marked(true)])).toMatchObject({ items: [], waiting: 69 });
    expect(applyToInbox(inbox, marked(false), true)).toMatchObject({ items: [], waiting: 71 });
  });

  test("shows its messages as they are now", () => {
    const { items } = play(waiting, inbox, [updated({ deleted: true })]);

    expect(items[0]?.message?.deleted).toBe(true);
  });

  test("is loaded again for a new entry, and when a private channel closes", () => {
    const left = (fields: Partial<Conversation>) =>
      membership("removed", "lin", conversation(fields));
    const frames = [frame("inbox.created", entry), left({ private: true }), left({}), updated({})];

    expect(frames.map((next) => outdatesInbox(next, "lin"))).toEqual([true, true, false, false]);
  });
});

test("a grant that ends stays as history, and one from elsewhere stays out", () => {
  const grant = { id: "one", active: true } as Grant;
  const frames = ["one", "other"].map((id) => frame("grant.updated", { id, active: false }));

  expect(play(applyToGrants, [grant], frames)).toEqual([{ id: "one", active: false }]);
});

test("what agents can read is asked again after a grant or an arrival, not after a message", () => {
  const arrivals = ["general", "other"].map((id) =>
    membership("added", "scout", conversation({ id })),
  );
  const frames = [frame("grant.created", {}), ...arrivals, frame("message.created", message(1))];

  expect(frames.map((next) => changesReach(next, "general"))).toEqual([true, true, false, false]);
});

test("a chain follows its own events", () => {
  const chain = { id: "one", originator_id: "lin", paused: true };
  const frames = [
    { ...chain, paused: false },
    { ...chain, id: "other" },
  ];

  expect(
    play(
      applyToChain,
      chain,
      frames.map((data) => frame("chain.updated", data)),
    ),
  ).toEqual(frames[0]);
});

test("pages load in turn, as far as wanted and no further than there are", async () => {
  const load = (last = 0) => Promise.resolve({ items: [last + 1, last + 2], has_more: last < 4 });
  const pages = (count: number) => loadPages<{ items: number[]; has_more: boolean }>(count, load);

  expect(await pages(2)).toEqual({ items: [1, 2, 3, 4], has_more: true });
  expect(await pages(9)).toEqual({ items: [1, 2, 3, 4, 5, 6], has_more: false });
});
