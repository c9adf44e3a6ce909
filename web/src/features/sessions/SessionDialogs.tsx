/** Starting a session, and what needs a form or an explanation to be done to one. */
import type { Agent, Session } from "@/api";
import { useAgent } from "@/features/agents/queries";
import { openDm } from "@/features/conversations/actions";
import { chosenHome, useHomeOptions } from "@/features/conversations/options";
import { useConversations } from "@/features/conversations/queries";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { SelectField, TextField } from "@/ui/fields";
import type { Fields } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { changeSession, resumeSession, startSession } from "./actions";
import { asMode, useModeOptions } from "./modes";
import { useText } from "./strings";

interface Props {
  session: Session;
  onClose: () => void;
}

export function NewSessionDialog({ agent, onClose }: { agent: Agent; onClose: () => void }) {
  const t = useText();
  async function start(field: Fields) {
    const dm = await openDm([agent.id]);
    await startSession(dm.id, { agent_id: agent.id, ...settingsIn(field) });
  }
  return (
    <FormDialog title={t("new")} submit={t("start")} action={start} onClose={onClose}>
      <p className="text-soft">{t("newHint", agent)}</p>
      <SettingsFields />
    </FormDialog>
  );
}

export function EditSessionDialog({ session, onClose }: Props) {
  const t = useText();
  return (
    <FormDialog
      title={t("numbered", session)}
      submit={t("save")}
      action={(field) => changeSession(session.id, settingsIn(field))}
      onClose={onClose}
    >
      <SettingsFields session={session} />
    </FormDialog>
  );
}

export function MoveSessionDialog({ session, onClose }: Props) {
  const t = useText();
  const handle = useAgent(session.agent_id)?.handle ?? "";
  const homes = useHomeOptions(session.agent_id);
  const place = useConversations().find(({ id }) => id === session.conversation_id);
  const here = place?.kind === "dm" && place.member_ids.length === 2 ? "" : place?.id;
  const others = homes.options.filter(([value]) => value !== here);
  const move = async (field: Fields) =>
    resumeSession(session.id, {
      conversation_id: await chosenHome(field("conversation"), session.agent_id),
      confirm: true,
    });
  if (homes.complete && others.length === 0) {
    return (
      <Dialog title={t("moveTitle", session)} onClose={onClose}>
        <Note tone="neutral" text={t("nowhereElse", { handle })} />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={t("moveTitle", session)}
      submit={t("resume")}
      action={move}
      onClose={onClose}
    >
      <SelectField
        name="conversation"
        label={t("conversation")}
        hint={t("moveConsequence")}
        options={others}
      />
    </FormDialog>
  );
}

export function TerminalDialog({ session, onClose }: Props) {
  const t = useText();
  const { handle = "", machine_name = "" } = useAgent(session.agent_id) ?? {};
  return (
    <Dialog title={t("terminal")} onClose={onClose}>
      <p className="text-soft">{t("terminalHint", { machine: machine_name })}</p>
      <CopyLine text={`ally session open ${session.number} --agent ${handle}`} />
    </Dialog>
  );
}

function SettingsFields({ session }: { session?: Session }) {
  const t = useText();
  // Only a title that was changed goes to the engine, which needs its machine to be online.
  return (
    <>
      <input type="hidden" name="earlier_title" value={session?.title ?? ""} />
      <TextField name="title" label={t("title")} defaultValue={session?.title} maxLength={80} />
      <SelectField
        name="mode"
        label={t("mode")}
        hint={t("modeHint")}
        options={useModeOptions(t("defaultMode"))}
        defaultValue={session?.mode ?? ""}
      />
    </>
  );
}

function settingsIn(field: Fields) {
  const title = field("title").trim();
  const renamed = title !== "" && title !== field("earlier_title");
  return { title: renamed ? title : undefined, mode: asMode(field("mode")) };
}
