/** Builds resources and frames for tests, so that a test gives only the fields that matter. */
import type { Conversation, Frame, Message, Run, Task } from "@/api";

export const NOON = "2030-01-01T12:00:00Z";

export function frame(type: Frame["type"], data: object, position: number | null = 1): Frame {
  return { position, type, data } as Frame;
}

export function conversation(fields: Partial<Conversation> = {}): Conversation {
  const id = fields.id ?? "general";
  return {
    id,
    kind: "channel",
    name: id,
    topic: "",
    private: false,
    archived: false,
    home_id: id,
    root_id: null,
    member_ids: [],
    creator_id: "lin",
    last_seq: 0,
    last_message_at: null,
    joined: true,
    following: false,
    read_seq: 0,
    unread: 0,
    ...fields,
  };
}

export function message(seq: number, fields: Partial<Message> = {}): Message {
  const conversation_id = fields.conversation_id ?? "general";
  return {
    id: `${conversation_id}-${seq}`,
    conversation_id,
    home_id: "general",
    root_id: null,
    seq,
    kind: "text",
    author_id: "omar",
    outsider: null,
    text: "",
    quoted: [],
    entry: null,
    review: null,
    schedule: null,
    hook: null,
    refers_to_id: null,
    task_id: null,
    created_at: NOON,
    edited_at: null,
    deleted: false,
    reactions: [],
    client_id: null,
    run_id: null,
    notice: null,
    mention_ids: [],
    attachments: [],
    thread: null,
    routing_mode: "silent",
    verdicts: [],
    ...fields,
  };
}

export function run(fields: Partial<Run> = {}): Run {
  return {
    id: "run",
    agent_id: "scout",
    conversation_id: "general",
    home_id: "general",
    originator_id: "lin",
    task_id: null,
    guest: false,
    trusted: false,
    maintainer_ids: [],
    state: "queued",
    failure: null,
    first_seq: 1,
    last_seq: 1,
    reply_id: null,
    created_at: NOON,
    started_at: null,
    ended_at: null,
    purpose: "chat",
    session_id: null,
    steerable: false,
    continuable: false,
    steering: false,
    steered_into_id: null,
    resumes_at: null,
    waits_for: null,
    provider: null,
    ...fields,
  };
}

export function task(number: number, fields: Partial<Task> = {}): Task {
  const id = `t${number}`;
  return {
    id,
    discussion_id: id,
    home_id: "general",
    number,
    title: "",
    status: "backlog",
    priority: "normal",
    assignee_id: null,
    reviewer_id: null,
    creator_id: "omar",
    parent_id: null,
    root_id: id,
    source_id: "general",
    source_message_id: null,
    blocked_by: [],
    blocked_reason: "",
    progress: "",
    stalled: false,
    delivery: null,
    version: 1,
    created_at: NOON,
    updated_at: NOON,
    ...fields,
  };
}

export const updated = (fields: Partial<Message>) => frame("message.updated", message(1, fields));
export const thread = (id: string, fields: Partial<Conversation> = {}) =>
  conversation({ id, kind: "thread", home_id: "general", root_id: `root-${id}`, ...fields });
export const reply = (id: string, seq: number, created_at = NOON) =>
  frame(
    "message.created",
    message(seq, { conversation_id: id, root_id: `root-${id}`, created_at }),
  );
export const membership = (change: "added" | "removed", member_id: string, of: Conversation) =>
  frame(`conversation.member_${change}`, { conversation: of, member_id });
