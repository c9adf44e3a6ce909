/** Turns a draft into a message, once it is fit to send and any broadcast is confirmed. */
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Conversation, Preview } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import { commandName } from "@/entities/commands/parse";
import { EMPTY_DRAFT, useDraft } from "@/entities/drafts/draft";
import { useMe } from "@/entities/members/queries";
import { addToOutbox } from "@/entities/messages/outbox";
import { useRunsKnown } from "@/entities/runs/queries";
import { loadPreview } from "@/entities/wakes/queries";
import { useWorkspace } from "@/entities/workspace/queries";
import { useCommandRunner } from "@/features/use-command/useCommandRunner";
import { formatSize } from "@/i18n/formats";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

/**
 * Matches text that may hold a broadcast. The server is then asked, since only it knows what in
 * Markdown is a mention.
 */
const MAY_BROADCAST = /@(all|online)/i;

export function useSending({ id, home_id }: Conversation, onSent: () => void) {
  const t = useText();
  const me = useMe();
  const longest = useWorkspace().limits.message_bytes;
  const [{ text, attachments, uploading, askAgentIds, via, refersToId }, change] = useDraft(id);
  const [unconfirmed, setUnconfirmed] = useState<Preview>();
  const fits = new TextEncoder().encode(text).length <= longest;
  const hasAgents = useAgentsIn(home_id).length > 0;
  // What a message does to an agent depends on its runs, so sending waits until they are known.
  // With no agent here, the outbox can keep the message instead.
  const waitsForRuns = !useRunsKnown() && hasAgents;
  const hasContent = text.trim() !== "" || attachments.length > 0;
  const ready = hasContent && uploading.length === 0 && fits && !waitsForRuns;

  function post(confirm_broadcast = false) {
    const content = {
      text: text.trimEnd(),
      attachments,
      ask_agent_ids: askAgentIds,
      via,
      refers_to_id: refersToId,
    };
    // A message to the task alone leaves no trace here.
    const onPosted = via?.how === "task_only" ? () => toast(t("sentToTask")) : undefined;
    addToOutbox({ conversation_id: id, author_id: me.id, confirm_broadcast, ...content }, onPosted);
    change(EMPTY_DRAFT);
    setUnconfirmed(undefined);
    onSent();
  }

  const check = useMutation({
    mutationFn: () =>
      loadPreview(via?.how === "task_only" ? via.taskId : id, { text, ask_agent_ids: askAgentIds }),
    onSuccess(preview) {
      // A refused draft stays, under the hint that says why.
      if (preview.refusal) return;
      if (preview.needs_confirmation) setUnconfirmed(preview);
      else post();
    },
    // The outbox keeps it, and asks for the confirmation when the server does.
    onError: () => post(),
  });

  function sendMessage() {
    if (MAY_BROADCAST.test(text.normalize("NFKC"))) check.mutate();
    else post();
  }

  const command = useCommandRunner(id, () => change({ text: "" }), sendMessage);
  const checking = check.isPending || command.busy;

  return {
    ready,
    command,
    tooLong: fits ? undefined : t("tooLong", { limit: formatSize(longest) }),
    checking,
    broadcast: unconfirmed && {
      preview: unconfirmed,
      onConfirm: () => post(true),
      onClose: () => setUnconfirmed(undefined),
    },
    submit: () => {
      if (!ready || checking) return;
      command.dismiss();
      if (commandName(text)) command.attempt(text);
      else sendMessage();
    },
  };
}
