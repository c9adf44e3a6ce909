/** Puts a dot on the drawer's button while an inbox item or an unread DM waits. */
import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { useEffect } from "react";
import { useConversations } from "@/entities/conversations/queries";
import { inboxQuery } from "@/entities/inbox/queries";
import { useDrawer } from "@/ui/drawer";

export function useDrawerDot(meId: string): void {
  const openId = useParams({ strict: false, select: ({ conversationId }) => conversationId });
  const waiting = useQuery(inboxQuery(meId)).data?.waiting ?? 0;
  const unreadDm = useConversations().some(
    ({ id, kind, unread }) => kind === "dm" && unread > 0 && id !== openId,
  );
  const hasUnread = waiting > 0 || unreadDm;
  useEffect(() => useDrawer.setState({ hasUnread }), [hasUnread]);
}
