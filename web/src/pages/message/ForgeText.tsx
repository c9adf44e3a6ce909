/** Shows what someone wrote on a forge, or an agent's reply there, with the line that it is about. */
import { lazy } from "react";
import type { Entry, Message } from "@/api";
import { EntryContent } from "@/entities/tasks/entries";
import { useActivitySentence } from "@/entities/tasks/useActivitySentence";
import { WithheldText } from "@/features/release-text/WithheldText";
import { Lazy } from "@/ui/Lazy";
import { revealHidden } from "@/ui/revealHidden";

const ReferredMessage = lazy(() => import("@/entities/tasks/ReferredMessage"));

export function ForgeText({ message, entry }: { message: Message; entry: Entry }) {
  const { notice, refers_to_id } = message;
  const place = [entry.files[0], entry.line].filter(Boolean).join(":");
  return (
    <>
      <p className="text-sm wrap-anywhere text-faint">
        {useActivitySentence(message)}
        {place && <span className="font-mono text-xs text-soft"> · {revealHidden(place)}</span>}
      </p>
      {refers_to_id && (
        <Lazy>
          <ReferredMessage messageId={refers_to_id} />
        </Lazy>
      )}
      {notice === "withheld" || notice === "released" ? (
        <WithheldText message={message} taskId={entry.task_id} />
      ) : (
        <EntryContent message={message} />
      )}
    </>
  );
}
