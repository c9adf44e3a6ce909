import { describe, expect, test } from "vitest";
import type { Message } from "@/api";
import { info } from "@/entities/conversations/reducers.test";
import type { Reducer } from "@/sync/live";
import { replay } from "@/test-kit/replay";
import { frame, message, NOON, updated } from "@/test-kit/samples";
import { applyToMatches, applyToMessage, applyToPage, PAGE_SIZE } from "./reducers";

const sent = (seq: number, fields?: Partial<Message>) =>
  frame("message.created", message(seq, fields));

describe("a page of messages", () => {
  const firstPage: Reducer<Message[]> = (page, next) =>
    applyToPage(page, next, { conversationId: "general", index: 0 });

  test("takes its own range, in order, whatever the order of arrival", () => {
    const frames = [
      sent(2),
      sent(1),
      sent(PAGE_SIZE),
      sent(PAGE_SIZE + 1),
      sent(3, { conversation_id: "other" }),
    ];

    expect(replay(firstPage, [], frames).map(({ seq }) => seq)).toEqual([1, 2, PAGE_SIZE]);
  });

  test("counts the replies under a root", () => {
    const reply = { conversation_id: "thread", root_id: "general-1" };
    const thread = frame(
      "conversation.created",
      info({ id: "thread", kind: "thread", root_id: "general-1" }),
    );

    const [root] = replay(firstPage, [], [sent(1), thread, sent(1, reply), sent(2, reply)]);

    expect(root?.thread).toEqual({ id: "thread", reply_count: 2, last_reply_at: NOON });
  });

  test("is the same object after a frame that is not its concern", () => {
    const page = [message(1)];

    expect(firstPage(page, sent(1, { conversation_id: "other" }))).toBe(page);
  });
});

describe("a message", () => {
  const reaction = (change: "added" | "removed", member_id: string, emoji: string) =>
    frame(`reaction.${change}`, { message_id: "general-1", member_id, emoji });

  test("gathers reactions by emoji, and drops one that nobody gives any more", () => {
    const { reactions } = replay(applyToMessage, message(1), [
      reaction("added", "lin", "👍"),
      reaction("added", "omar", "👍"),
      reaction("added", "lin", "🎉"),
      reaction("removed", "lin", "🎉"),
    ]);

    expect(reactions).toEqual([{ emoji: "👍", member_ids: ["lin", "omar"] }]);
  });

  test("takes an edit, and keeps the replies that the edit's answer did not know of", () => {
    const root = message(1, { thread: { id: "t", reply_count: 3, last_reply_at: NOON } });

    const edited = replay(applyToMessage, root, [updated({ text: "new", edited_at: NOON })]);

    expect(edited).toMatchObject({ text: "new", thread: { reply_count: 3 } });
  });

  test("once deleted, takes no reaction and leaves search results", () => {
    const frames = [updated({ deleted: true }), reaction("added", "lin", "👍")];

    expect(replay(applyToMessage, message(1), frames).reactions).toEqual([]);
    expect(replay(applyToMatches, [message(1), message(2)], frames)).toEqual([message(2)]);
  });
});
