/** The hints above the composer: which agents could read the draft, and whom it would wake. */
import { useState } from "react";
import type { Conversation } from "@/api";
import { newClientId } from "@/api/clientId";
import { EMPTY_DRAFT, useDraft } from "@/entities/drafts/draft";
import { shareQuotes } from "@/entities/messages/actions";
import { ContextHint, RootWithheld, WakeHint } from "@/features/preview-wakes/hints";
import { useHintText } from "@/features/preview-wakes/strings";
import { usePreview } from "@/features/preview-wakes/usePreview";
import { useWarmEngines } from "@/features/preview-wakes/useWarmEngines";
import AddAgents from "@/features/release-wake/AddAgents";
import { ActionButton } from "@/ui/ActionButton";

interface Props {
  conversation: Conversation;
  onSend: () => void;
}

export default function DraftHints({ conversation, onSend }: Props) {
  const [{ text, askAgentIds, attachments, via, refersToId }] = useDraft(conversation.id);
  const place =
    via?.how === "task_only"
      ? { ...conversation, id: via.taskId, kind: "task" as const }
      : conversation;
  const hasContent = text.trim() !== "" || attachments.length > 0;
  const task_id = via?.how === "ask" ? via.taskId : undefined;
  const draft = { text, ask_agent_ids: askAgentIds, refers_to_id: refersToId, task_id };
  const preview = usePreview(place, draft, hasContent);
  useWarmEngines(place, draft);
  return (
    <>
      <RootWithheld preview={preview}>
        <QuoteRoot conversation={conversation} onSend={onSend} />
      </RootWithheld>
      {preview && <AddAgents homeId={place.home_id} verdicts={preview.agents} />}
      <div className="-mb-1 flex flex-wrap gap-x-4 gap-y-1 px-1 empty:hidden">
        <ContextHint place={place} />
        <WakeHint preview={preview} />
      </div>
    </>
  );
}

/**
 * A button that quotes a thread's root for agents that cannot read it. A draft of text alone is
 * sent as the quote's note, so that the agent wakes once.
 */
function QuoteRoot({ conversation: { id, root_id }, onSend }: Props) {
  const t = useHintText();
  const [{ text, askAgentIds, attachments, uploading, via }, change] = useDraft(id);
  const [client_id] = useState(newClientId);
  const asNote = !via && askAgentIds.length + attachments.length + uploading.length === 0;
  if (!root_id) return null;

  const quote = async () => {
    await shareQuotes(id, {
      message_ids: [root_id],
      note: asNote ? text.trimEnd() : "",
      client_id,
    });
    if (asNote) change((now) => (now.text === text ? EMPTY_DRAFT : {}));
    onSend();
  };
  return <ActionButton action={quote}>{t(asNote ? "quoteRootAndSend" : "quoteRoot")}</ActionButton>;
}
