/** Shows a notification for each new inbox item while the app is open but not focused. */
import { useQuery } from "@tanstack/react-query";
import { useRouter } from "@tanstack/react-router";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Inbox } from "@/api";
import { inboxQuery } from "@/entities/inbox/queries";
import { useMe, useMembers } from "@/entities/members/queries";
import { CAN_NOTIFY, resume, useNotificationStatus } from "./subscription";

const MAX_AT_ONCE = 5;

export function useNotifications(): void {
  const { id: meId, language } = useMe();
  const members = useMembers();
  const inbox = useQuery(inboxQuery(meId)).data;
  const newest = useRef<number>(undefined);

  const follow = useEffectEvent(async ({ items, has_more }: Inbox) => {
    const seen = newest.current ?? Infinity;
    newest.current = Math.max(newest.current ?? 0, Date.parse(items[0]?.created_at ?? "") || 0);
    if (useNotificationStatus.getState().mode === "off") return;
    // Not part of the first screen, but loaded before a new release can take the file away.
    const { showNotification } = await import("./show");
    const registration = await navigator.serviceWorker.ready;
    for (const shown of has_more ? [] : await registration.getNotifications()) {
      if (!items.some(({ id }) => id === shown.tag)) shown.close();
    }
    if (document.hasFocus()) return;
    const fresh = items.filter(({ created_at }) => Date.parse(created_at) > seen);
    for (const { id, kind, message_id, from_id, message, task } of fresh.slice(0, MAX_AT_ONCE)) {
      const [handle, text] = [
        members.get(from_id)?.handle ?? "",
        message?.text.slice(0, 300) ?? "",
      ];
      await showNotification(registration, {
        entry_id: id,
        kind,
        message_id,
        handle,
        outsider: message?.outsider,
        text,
        task: task ? `#${task.number} ${task.title}` : "",
        language,
      });
    }
  });

  useEffect(() => void resume(meId).catch(console.warn), [meId]);
  useEffect(() => {
    if (inbox) follow(inbox).catch(console.warn);
  }, [inbox]);
  useOpenOnClick();
}

/** Opens the URL of a notification that was pressed, which the service worker posts to this tab. */
function useOpenOnClick(): void {
  const router = useRouter();
  useEffect(() => {
    if (!CAN_NOTIFY) return;
    const go = ({ data }: MessageEvent<string>) => void router.navigate({ href: data });
    navigator.serviceWorker.addEventListener("message", go);
    return () => navigator.serviceWorker.removeEventListener("message", go);
  }, [router]);
}
