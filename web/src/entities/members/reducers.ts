/** Applies the server's events to the members, and the signed-in person. */
import type { Frame, Me, Member } from "@/api";

export type Members = ReadonlyMap<string, Member>;

export function applyToMembers(members: Members, frame: Frame): Members {
  switch (frame.type) {
    case "member.created":
    case "member.updated":
    case "me.updated":
      return new Map(members).set(frame.data.id, frame.data);
    default:
      return members;
  }
}

export function applyToMe(me: Me, frame: Frame): Me {
  switch (frame.type) {
    case "member.updated":
    case "me.updated":
      return frame.data.id === me.id ? { ...me, ...frame.data } : me;
    default:
      return me;
  }
}
