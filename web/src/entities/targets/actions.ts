/** Sets and clears an agent's active task, or a thread's focus. */
import { api, ok, type Target } from "@/api";
import { write } from "@/sync/live";

const FOCUS = "/conversations/{conversation_id}/focus";
const TARGET = "/conversations/{conversation_id}/targets/{agent_id}";

/** Sets an agent's active task in a conversation, or with no agent, a thread's focus. */
export function setTarget(conversation_id: string, agent_id: string | null, task_id: string) {
  const body = { task_id };
  const request = agent_id
    ? api.PUT(TARGET, { params: { path: { conversation_id, agent_id } }, body })
    : api.PUT(FOCUS, { params: { path: { conversation_id } }, body });
  return write(ok(request), (data) => ({ type: "target.set", data }));
}

export function clearTarget(target: Target) {
  const { conversation_id, agent_id } = target;
  const request = agent_id
    ? api.DELETE(TARGET, { params: { path: { conversation_id, agent_id } } })
    : api.DELETE(FOCUS, { params: { path: { conversation_id } } });
  return write(ok(request), () => ({ type: "target.cleared", data: target }));
}
