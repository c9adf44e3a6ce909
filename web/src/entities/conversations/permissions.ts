/** What the server would allow, so that no control is offered in vain. It checks again. */
import type { Conversation, Me, Member } from "@/api";

export function canManage(me: Me, channel: Conversation): boolean {
  return channel.kind === "channel" && (me.admin || channel.creator_id === me.id);
}

export function canRemove(me: Me, channel: Conversation, member: Member): boolean {
  return member.id !== me.id && (member.owner_id === me.id || canManage(me, channel));
}

/** Why one cannot write in a channel or DM, if that is so. */
export function whyReadOnly({ archived, kind, joined }: Conversation) {
  if (archived) return "isArchived";
  return kind === "dm" && !joined ? "agentsDm" : undefined;
}
