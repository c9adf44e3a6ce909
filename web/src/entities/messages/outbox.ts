/**
 * Sends messages, and keeps each until the server confirms it. They survive a reload, and a retry
 * sends none twice.
 */
import { create } from "zustand";
import { api, ok, type Attachment } from "@/api";
import { newClientId } from "@/api/clientId";
import { useMe } from "@/entities/members/queries";
import { write } from "@/sync/live";
import { personalKey, readStored, writeStored } from "@/sync/storage";

const SEND_TIMEOUT_MS = 20_000;

/**
 * How a message written outside a task reaches it: posted only there, posted in both places, or by
 * asking agents to work in it.
 */
export interface TaskRoute {
  how: "task_only" | "both" | "ask";
  taskId: string;
}

export interface Unsent {
  client_id: string;
  conversation_id: string;
  author_id: string;
  text: string;
  attachments: Attachment[];
  ask_agent_ids?: string[];
  confirm_broadcast?: boolean;
  refers_to_id?: string;
  via?: TaskRoute;
  created_at: string;
}

/** The state of each send by `client_id`: true while its request is out, or else its last error. */
const useAttempts = create<Partial<Record<string, true | Error>>>(() => ({}));

/** The latest send in each conversation. The next waits for it, so that they arrive in order. */
const sendQueues = new Map<string, Promise<void>>();

export function useOutbox(conversationId: string) {
  const key = keyOf({ author_id: useMe().id, conversation_id: conversationId });
  const attempts = useAttempts();
  return stored(key).map((unsent) => ({ unsent, attempt: attempts[unsent.client_id] }));
}

export function addToOutbox(
  message: Omit<Unsent, "client_id" | "created_at">,
  onPosted?: () => void,
): void {
  const unsent = { ...message, client_id: newClientId(), created_at: new Date().toISOString() };
  writeStored(localStorage, keyOf(unsent), [...stored(keyOf(unsent)), unsent]);
  sendUnsent(unsent, onPosted);
}

export function sendUnsent(unsent: Unsent, onPosted?: () => void): void {
  const { client_id, conversation_id } = unsent;
  useAttempts.setState({ [client_id]: true });
  const turn = (sendQueues.get(conversation_id) ?? Promise.resolve())
    .then(() => post(unsent))
    .then(
      () => {
        discardUnsent(unsent);
        onPosted?.();
      },
      (error: unknown) => useAttempts.setState({ [client_id]: error as Error }),
    );
  sendQueues.set(conversation_id, turn);
}

export function discardUnsent(unsent: Unsent): void {
  const rest = stored(keyOf(unsent)).filter(({ client_id }) => client_id !== unsent.client_id);
  writeStored(localStorage, keyOf(unsent), rest.length ? rest : undefined);
  useAttempts.setState({ [unsent.client_id]: undefined });
}

function post(unsent: Unsent) {
  const { conversation_id, client_id, text, attachments, ask_agent_ids, confirm_broadcast } =
    unsent;
  const { refers_to_id, via } = unsent;
  const taskIf = (how: TaskRoute["how"]) => (via?.how === how ? via.taskId : undefined);
  const file_ids = attachments.map(({ id }) => id);
  const request = api.POST("/conversations/{conversation_id}/messages", {
    params: { path: { conversation_id: taskIf("task_only") ?? conversation_id } },
    body: {
      text,
      client_id,
      file_ids,
      ask_agent_ids,
      confirm_broadcast,
      refers_to_id,
      task_id: taskIf("ask"),
      also_to_task_id: taskIf("both"),
    },
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  });
  return write(ok(request), (data) => ({ type: "message.created", data }));
}

function stored(key: string): Unsent[] {
  return (readStored(localStorage, key) ?? []) as Unsent[];
}

function keyOf(unsent: Pick<Unsent, "author_id" | "conversation_id">): string {
  return personalKey(unsent.author_id, `outbox.${unsent.conversation_id}`);
}
