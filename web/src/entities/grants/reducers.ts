/** How frames change grants, and all that the server derives from them. */
import type { Frame, Grant } from "@/api";
import { changesMembership } from "@/entities/conversations/reducers";
import { updateEach } from "@/sync/lists";

/** Only the server knows whether a new grant covers a conversation, so that one is loaded. */
export function applyToGrants(grants: Grant[], frame: Frame): Grant[] {
  if (frame.type !== "grant.updated") return grants;
  return updateEach(grants, (grant) => (grant.id === frame.data.id ? frame.data : grant));
}

/** Whether a frame can change which agents read, or are woken by, a person in a channel or DM. */
export function changesAgentAccess(frame: Frame, homeId: string): boolean {
  if (changesMembership(frame)) return frame.data.conversation.id === homeId;
  return ["grant.created", "grant.updated", "agent.updated"].includes(frame.type);
}
