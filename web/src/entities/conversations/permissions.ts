/**
 * Predicts what the server allows in a conversation, so that the app hides controls that would
 * fail. The server still checks.
 */
import type { Conversation, Me, Member } from "@/api";

export function canManage(me: Me, channel: Conversation): boolean {
  return channel.kind === "channel" && (me.admin || channel.creator_id === me.id);
}

export function canRemove(me: Me, channel: Conversation, member: Member): boolean {
  return member.id !== me.id && (member.owner_id === me.id || canManage(me, channel));
}

/** Returns why one cannot write in a channel or DM, as a phrase's key, or undefined if one can. */
export function whyReadOnly({ archived, kind, joined }: Conversation) {
  if (archived) return "isArchived";
  return kind === "dm" && !joined ? "agentsDm" : undefined;
}
