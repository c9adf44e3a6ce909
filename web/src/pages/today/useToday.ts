/** Loads Today, keeps it fresh while it is in view, and notes that it has been seen. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Today } from "@/api";
import { markSeen } from "@/entities/today/actions";
import { todayQuery } from "@/entities/today/queries";

// Costs have no events. Each load is also a look, so a visit lasts as long as the page is in view.
const REFRESH_MS = 60_000;
const MARK_PAUSE_MS = 30_000;

export function useToday(): Today {
  const { data } = useSuspenseQuery({
    ...todayQuery,
    staleTime: 2_000,
    refetchInterval: REFRESH_MS,
  });
  const { as_of } = data;
  const markedAt = useRef(-Infinity);
  useEffect(() => {
    // In a busy workspace it loads often, and each mark is a write.
    const pause = Math.max(markedAt.current + MARK_PAUSE_MS - performance.now(), 0);
    const timer = setTimeout(() => {
      if (document.hidden) return;
      markedAt.current = performance.now();
      markSeen(as_of).catch(console.warn);
    }, pause);
    return () => clearTimeout(timer);
  }, [as_of]);
  return data;
}
