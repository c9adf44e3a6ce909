/** Loads the members whom one can mention in a conversation. */
import { api, ok } from "@/api";
import type { ConversationBasics } from "@/entities/conversations/links";
import { changesAgentAccess } from "@/entities/grants/reducers";
import { liveQuery } from "@/sync/live";

export function candidatesQuery({ id, home_id }: ConversationBasics, prefix: string) {
  const params = { path: { conversation_id: id }, query: { prefix } };
  return {
    ...liveQuery({
      queryKey: ["mention-candidates", id, prefix],
      load: () => ok(api.GET("/conversations/{conversation_id}/mention-candidates", { params })),
      outdatedBy: (frame) => changesAgentAccess(frame, home_id) || frame.type.startsWith("member."),
    }),
    // A grant expires with no event.
    staleTime: 60_000,
  };
}
