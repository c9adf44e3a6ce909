/** The end of what a dev server has printed. It opens by itself when the server has failed. */
import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef, useState } from "react";
import type { PreviewStatus } from "@/api";
import type { Subject } from "@/entities/previews/links";
import { isLive, previewQuery } from "@/entities/previews/queries";
import { useText } from "./strings";

const RELOAD_MS = 2000;

export function PreviewLog({ subject, preview }: { subject: Subject; preview: PreviewStatus }) {
  const t = useText();
  const [chosen, choose] = useState<boolean>();
  const open = chosen ?? preview.state === "failed";
  if (!preview.log && !isLive(preview)) return null;
  return (
    <details open={open} className="text-sm">
      <summary
        className="cursor-pointer content-center text-faint pointer-coarse:min-h-11"
        onClick={(event) => {
          event.preventDefault();
          choose(!open);
        }}
      >
        {t("log")}
      </summary>
      {open && <Lines subject={subject} preview={preview} />}
    </details>
  );
}

function Lines({ subject, preview }: { subject: Subject; preview: PreviewStatus }) {
  const t = useText();
  // No event says that the log has grown.
  useQuery({ ...previewQuery(subject), refetchInterval: isLive(preview) && RELOAD_MS });
  const box = useRef<HTMLPreElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [preview.log]);
  return (
    <pre
      ref={box}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        atEnd.current = scrollHeight - scrollTop - clientHeight < 8;
      }}
      className="mt-1 max-h-64 overflow-y-auto rounded-lg border bg-sunken px-3 py-2 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
    >
      {preview.log || t("nothingYet")}
    </pre>
  );
}
