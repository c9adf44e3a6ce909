/** The buttons that edit, trust, pause, rotate or cancel a hook. */
import { KeyRound, Pause, Pencil, Play, ShieldCheck, ShieldOff } from "lucide-react";
import { useState } from "react";
import type { Hook, RevealedHook } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { cancelHook, changeHook, rotateHook } from "@/entities/hooks/actions";
import { useMe } from "@/entities/members/queries";
import { useMayManage } from "@/entities/schedules/useMayManage";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { FormDialog } from "@/ui/FormDialog";
import { EditHookDialog } from "./HookDialogs";
import { SecretsDialog } from "./SecretsDialog";
import { useText } from "./strings";

export function HookControls({ hook }: { hook: Hook }) {
  const t = useText();
  const [editing, setEditing] = useState(false);
  const [revealed, setRevealed] = useState<RevealedHook>();
  const active = hook.state === "active";
  if (!useMayManage(hook)) return null;
  return (
    <div className="flex flex-wrap gap-2">
      <Button icon={Pencil} onClick={() => setEditing(true)}>
        {t("edit")}
      </Button>
      <ActionButton
        icon={active ? Pause : Play}
        action={() => changeHook(hook.id, { paused: active })}
      >
        {t(active ? "pause" : "resume")}
      </ActionButton>
      <ConfirmButton
        icon={KeyRound}
        question={t("rotateQuestion")}
        consequence={t("rotateConsequence")}
        action={() => rotateHook(hook.id).then(setRevealed)}
      >
        {t("rotate")}
      </ConfirmButton>
      <TrustButton hook={hook} />
      <ConfirmButton
        variant="quiet"
        question={t("cancelQuestion")}
        consequence={t("cancelConsequence")}
        dismiss={t("keep")}
        action={() => cancelHook(hook)}
      >
        {t("cancel")}
      </ConfirmButton>
      {editing && (
        <EditHookDialog hook={hook} onNewSecret={setRevealed} onClose={() => setEditing(false)} />
      )}
      {revealed && <SecretsDialog hook={revealed} onClose={() => setRevealed(undefined)} />}
    </div>
  );
}

function TrustButton({ hook }: { hook: Hook }) {
  const t = useText();
  const me = useMe();
  const ownerId = useAgent(hook.agent_id)?.owner_id;
  // The hook as it stood at the click. A change made behind the dialog must not be trusted unseen.
  const [seen, setSeen] = useState<Hook>();
  const trust = ({ id, brief, filter, signature, opens_task }: Hook) =>
    changeHook(id, { trusted: true, expected: { brief, filter, signature, opens_task } });
  if (hook.trusted)
    return (
      <ActionButton icon={ShieldOff} action={() => changeHook(hook.id, { trusted: false })}>
        {t("distrust")}
      </ActionButton>
    );
  if (me.id !== ownerId) return null;
  return (
    <>
      <Button icon={ShieldCheck} onClick={() => setSeen(hook)}>
        {t("trust")}
      </Button>
      {seen && (
        <FormDialog
          title={t("trustQuestion")}
          submit={t("trust")}
          variant="danger"
          action={() => trust(seen)}
          onClose={() => setSeen(undefined)}
        >
          <p className="text-soft">{t("trustConsequence")}</p>
        </FormDialog>
      )}
    </>
  );
}
