/** Loads a conversation's targets: its agents' active tasks, and a thread's focus. */
import { useQuery } from "@tanstack/react-query";
import { api, items, type Conversation, type Target } from "@/api";
import { liveQuery } from "@/sync/live";
import { applyToTargets } from "./reducers";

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
