/**
 * A button that makes a session the current one. It asks before moving it to another conversation.
 */
import { useState } from "react";
import { ApiError, type Session } from "@/api";
import { changeSession, resumeSession } from "@/entities/sessions/actions";
import { ActionButton } from "@/ui/ActionButton";
import { FormDialog } from "@/ui/FormDialog";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

interface Props {
  session: Session;
  /** Where to resume it. By default its own conversation, or the DM with its agent. */
  conversationId?: string;
  onDone?: () => void;
  children: string;
}

export function ResumeButton({ session, conversationId, onDone, children }: Props) {
  const t = useText();
  const [asking, setAsking] = useState(false);

  async function resume(confirm: boolean) {
    if (session.archived) await changeSession(session.id, { archived: false });
    await resumeSession(session.id, { conversation_id: conversationId, confirm });
    toast(t("resumed", session));
    onDone?.();
  }

  function askIfNeeded(error: unknown) {
    if (!(error instanceof ApiError && error.code === "move_unconfirmed")) throw error;
    setAsking(true);
  }

  return (
    <>
      <ActionButton action={() => resume(false).catch(askIfNeeded)}>{children}</ActionButton>
      {asking && (
        <FormDialog
          title={t("moveQuestion", session)}
          submit={t("resume")}
          action={() => resume(true)}
          onClose={() => setAsking(false)}
        >
          <p className="text-soft">{t("moveConsequence")}</p>
        </FormDialog>
      )}
    </>
  );
}
