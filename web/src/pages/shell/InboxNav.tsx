/** The sidebar's Inbox and Threads, with how much waits in each. */
import { useQuery } from "@tanstack/react-query";
import { Inbox, MessagesSquare } from "lucide-react";
import { inboxQuery } from "@/entities/inbox/queries";
import { useMe } from "@/entities/members/queries";
import { threadsQuery } from "@/entities/threads/queries";
import { Count } from "@/ui/badges";
import { NavLink } from "@/ui/nav";
import { useText } from "./strings";

export function InboxNav() {
  const t = useText();
  const me = useMe();
  const waiting = useQuery(inboxQuery(me.id)).data?.waiting ?? 0;
  const unread = useQuery(threadsQuery(me.id)).data?.unread ?? 0;
  return (
    <>
      <NavLink to="/inbox" leading={<Inbox />} label={t("inbox")} strong={waiting > 0}>
        {waiting > 0 && <Count count={waiting} label={t("waiting", { count: waiting })} />}
      </NavLink>
      <NavLink to="/threads" leading={<MessagesSquare />} label={t("threads")} strong={unread > 0}>
        {unread > 0 && <Count count={unread} label={t("unreadThreads", { count: unread })} />}
      </NavLink>
    </>
  );
}
