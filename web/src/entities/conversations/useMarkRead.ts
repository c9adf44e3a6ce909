/** Marks messages as read once a visible tab has shown them. It sends one request at a time. */
import { useMutation } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import type { Conversation } from "@/api";
import { markRead } from "./actions";

export function useMarkRead({ id, joined, following, read_seq }: Conversation, seen: number): void {
  const {
    mutate,
    isPending,
    variables: asked,
  } = useMutation({
    mutationFn: (seq: number) => markRead(id, seq),
    retry: 5,
  });
  const reads = useSyncExternalStore(onVisibility, () => !document.hidden) && (joined || following);
  const due = reads && seen > Math.max(read_seq, asked ?? 0) && !isPending;
  useEffect(() => {
    if (due) mutate(seen);
  }, [due, seen, mutate]);
}

function onVisibility(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}
