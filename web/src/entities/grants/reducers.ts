/**
 * Applies the server's events to cached grants, and tells when what depends on them is outdated.
 */
import type { Frame, Grant } from "@/api";
import { changesMembership } from "@/entities/conversations/reducers";
import { updateEach } from "@/sync/lists";

/**
 * Applies changes to the grants in a list. A new grant needs a reload, since only the server knows
 * whether it covers the conversation.
 */
export function applyToGrants(grants: Grant[], frame: Frame): Grant[] {
  if (frame.type !== "grant.updated") return grants;
  return updateEach(grants, (grant) => (grant.id === frame.data.id ? frame.data : grant));
}

/** Whether a frame can change which agents read, or are woken by, a person in a channel or DM. */
export function changesAgentAccess(frame: Frame, homeId: string): boolean {
  if (changesMembership(frame)) return frame.data.conversation.id === homeId;
  return ["grant.created", "grant.updated", "agent.updated"].includes(frame.type);
}
