/** A conversation's targets: its agents' active tasks, and a thread's focus. */
import { useQuery } from "@tanstack/react-query";
import { api, items, ok, type Conversation, type Target } from "@/api";
import { liveQuery, write } from "@/sync/live";
import { applyToTargets } from "./reducers";

const FOCUS = "/conversations/{conversation_id}/focus";
const TARGET = "/conversations/{conversation_id}/targets/{agent_id}";

export function useTargets({ id: conversation_id, kind }: Conversation): Target[] {
  const params = { path: { conversation_id } };
  const query = liveQuery({
    queryKey: ["targets", conversation_id],
    load: () => items(api.GET("/conversations/{conversation_id}/targets", { params })),
    apply: (targets, frame) => applyToTargets(targets, frame, conversation_id),
    transient: true,
  });
  return useQuery({ ...query, enabled: kind !== "task" }).data ?? [];
}

/** With no agent, it sets a thread's focus. */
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
