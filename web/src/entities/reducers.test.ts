import { describe, expect, test } from "vitest";
import type { Agent, Conversation, ConversationInfo, Message, Run } from "@/api";
import { applyToAgents } from "@/entities/agents/reducers";
import { applyToConversations, revealsHistory } from "@/entities/conversations/reducers";
import { applyToPage, PAGE_SIZE } from "@/entities/messages/reducers";
import { applyToLiveRuns } from "@/entities/runs/reducers";
import type { Reducer } from "@/sync/live";
import { play } from "@/test-kit/replay";
import { conversation, frame, message, NOON, run } from "@/test-kit/samples";

const sent = (seq: number, fields?: Partial<Message>) =>
  frame("message.created", message(seq, fields));

/** As events carry it: without any reader's place. */
function info(fields: Partial<Conversation>): ConversationInfo {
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

    expect(play(asLin, [conversation()], frames)).toMatchObject([{ last_seq: 5, unread: 3 }]);
    expect(play(asLin, [conversation()], [...frames, read])).toMatchObject([{ unread: 2 }]);
  });

  test("a rename keeps her place", () => {
    const renamed = frame("conversation.updated", info({ name: "lobby", last_seq: 1 }));

    const list = play(asLin, [conversation()], [sent(1), renamed, sent(2)]);

    expect(list).toMatchObject([{ name: "lobby", last_seq: 2, unread: 2 }]);
  });

  test("a public channel counts unread only while she is in it", () => {
    const created = [frame("conversation.created", info({})), sent(1)];
    const joined = [...created, membership("added", "lin", { last_seq: 1 }), sent(2)];
    const left = [...joined, membership("removed", "lin", { last_seq: 2 })];

    expect(play(asLin, [], created)).toMatchObject([{ joined: false, unread: 0 }]);
    expect(play(asLin, [], joined)).toMatchObject([{ joined: true, unread: 1 }]);
    expect(play(asLin, [], left)).toMatchObject([{ joined: false, unread: 0 }]);
  });

  test("a private channel comes and goes with her membership, not another's", () => {
    const secret = { private: true, last_seq: 7 };
    const added = [membership("added", "lin", secret), membership("removed", "omar", secret)];

    expect(play(asLin, [], added)).toMatchObject([{ joined: true, read_seq: 7 }]);
    expect(play(asLin, [], [...added, membership("removed", "lin", secret)])).toEqual([]);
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

    const list = play(
      asLin,
      [],
      [frame("conversation.created", dm), frame("conversation.created", thread)],
    );

    expect(list).toMatchObject([{ id: "dm", joined: true }]);
  });
});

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

    expect(play(firstPage, [], frames).map(({ seq }) => seq)).toEqual([1, 2, PAGE_SIZE]);
  });

  test("counts the replies under a root", () => {
    const reply = { conversation_id: "thread", root_id: "general-1" };
    const thread = frame(
      "conversation.created",
      info({ id: "thread", kind: "thread", root_id: "general-1" }),
    );

    const [root] = play(firstPage, [], [sent(1), thread, sent(1, reply), sent(2, reply)]);

    expect(root?.thread).toEqual({ id: "thread", reply_count: 2, last_reply_at: NOON });
  });

  test("is the same object after a frame that is not its concern", () => {
    const page = [message(1)];

    expect(firstPage(page, sent(1, { conversation_id: "other" }))).toBe(page);
  });
});

test("a run is live until it ends", () => {
  const working = [frame("run.created", run()), frame("run.updated", run({ state: "running" }))];
  const ended = frame("run.updated", run({ state: "cancelled" }));

  expect(play<Run[]>(applyToLiveRuns, [], working)).toMatchObject([{ state: "running" }]);
  expect(play<Run[]>(applyToLiveRuns, [], [...working, ended])).toEqual([]);
});

test("an agent's state and its machine's change apart", () => {
  const scout = { id: "scout", machine_id: "laptop", machine_online: true, state: "idle" } as Agent;
  const other = { ...scout, id: "other", machine_id: "desk" };

  const agents = play(
    applyToAgents,
    [scout, other],
    [
      frame("agent.presence", { agent_id: "scout", state: "queued" }, null),
      frame("machine.presence", { machine_id: "laptop", online: false }, null),
    ],
  );

  expect(agents).toEqual([{ ...scout, state: "queued", machine_online: false }, other]);
});
