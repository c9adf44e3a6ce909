import { describe, expect, test } from "vitest";
import type { Conversation, Inbox, InboxItem } from "@/api";
import type { Reducer } from "@/sync/live";
import { replay } from "@/test-kit/replay";
import { conversation, frame, membership, message, updated } from "@/test-kit/samples";
import { applyToInbox, outdatesInbox } from "./reducers";

describe("an inbox", () => {
  const entry = { id: "one", done: false, message: message(1) } as InboxItem;
  const inbox = { items: [entry], has_more: true, waiting: 70 };
  const waiting: Reducer<Inbox> = (old, next) => applyToInbox(old, next, false);
  const marked = (done: boolean) => frame("inbox.updated", { id: "one", done });

  test("loses an entry that is done, and counts it once", () => {
    expect(replay(waiting, inbox, [marked(true)])).toMatchObject({ items: [], waiting: 69 });
    expect(applyToInbox(inbox, marked(false), true)).toMatchObject({ items: [], waiting: 71 });
  });

  test("shows its messages as they are now", () => {
    const { items } = replay(waiting, inbox, [updated({ deleted: true })]);

    expect(items[0]?.message?.deleted).toBe(true);
  });

  test("is loaded again for a new entry, and when a private channel closes", () => {
    const left = (fields: Partial<Conversation>) =>
      membership("removed", "lin", conversation(fields));
    const frames = [frame("inbox.created", entry), left({ private: true }), left({}), updated({})];

    expect(frames.map((next) => outdatesInbox(next, "lin"))).toEqual([true, true, false, false]);
  });
});
