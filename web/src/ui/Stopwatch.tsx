/** Shows the time from a start to an end, and ticks until there is an end. */
import { useEffect, useState } from "react";
import { formatDuration } from "@/i18n/formats";

export function Stopwatch({ start, end }: { start: string; end?: string | null }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (end) return;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [end]);
  return (
    <span role="timer" className="shrink-0 text-xs text-faint tabular-nums">
      {formatDuration((end ? Date.parse(end) : now) - Date.parse(start))}
    </span>
  );
}
