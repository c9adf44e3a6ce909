/** The dialogs that start, edit and move a session, or show how to open it in a terminal. */
import type { Agent, Session } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { openDm } from "@/entities/conversations/actions";
import { chosenHome, useHomeOptions } from "@/entities/conversations/options";
import { useConversations } from "@/entities/conversations/queries";
import { changeSession, resumeSession, startSession } from "@/entities/sessions/actions";
import { asMode, useModeOptions } from "@/entities/sessions/modes";
import { useModeText } from "@/entities/sessions/strings";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit, type Edit, type Save } from "@/ui/edit/useEdit";
import { SelectField, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

type Settings = Pick<Session, "title" | "mode">;

interface Props {
  session: Session;
  onClose: () => void;
}

export function NewSessionDialog({ agent, onClose }: { agent: Agent; onClose: () => void }) {
  const t = useText();
  const settings = useEdit<Settings>({ title: "", mode: null });
  async function start() {
    const dm = await openDm([agent.id]);
    await startSession(dm.id, { agent_id: agent.id, ...withoutEmptyTitle(settings.values) });
  }
  return (
    <FormDialog title={t("new")} submit={t("start")} action={start} onClose={onClose}>
      <p className="text-soft">{t("newHint", agent)}</p>
      <SettingsFields edit={settings} />
    </FormDialog>
  );
}

export function EditSessionDialog({ session, onClose }: Props) {
  const t = useText();
  const modeText = useModeText();
  const edit = useEdit<Settings>(session);
  const save: Save<Settings> = (changes, expected) =>
    changeSession(session.id, { ...withoutEmptyTitle(changes), expected });
  return (
    <Dialog title={t("numbered", session)} onClose={onClose}>
      <EditForm
        edit={edit}
        save={save}
        descriptions={{
          title: [t("title"), session.title],
          mode: [t("mode"), session.mode ? modeText(session.mode) : t("defaultMode")],
        }}
        submit={t("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        <SettingsFields edit={edit} />
      </EditForm>
    </Dialog>
  );
}

export function MoveSessionDialog({ session, onClose }: Props) {
  const t = useText();
  const handle = useAgent(session.agent_id)?.handle ?? "";
  const homes = useHomeOptions(session.agent_id);
  const place = useConversations().find(({ id }) => id === session.conversation_id);
  const here = place?.kind === "dm" && place.member_ids.length === 2 ? "" : place?.id;
  const others = homes.options.filter(([value]) => value !== here);
  const move = async (field: FieldReader) =>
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

function SettingsFields({ edit }: { edit: Edit<Settings> }) {
  const t = useText();
  return (
    <>
      <TextField {...edit.text("title")} label={t("title")} maxLength={80} />
      <SelectField
        name="mode"
        label={t("mode")}
        hint={t("modeHint")}
        options={useModeOptions(t("defaultMode"))}
        value={edit.values.mode ?? ""}
        onChange={({ target }) => edit.set({ mode: asMode(target.value) })}
      />
    </>
  );
}

/** Leaves an empty title out of a request, so that the session keeps the one that it has. */
function withoutEmptyTitle({ title = "", mode }: Partial<Settings>) {
  return { title: title.trim() || undefined, mode };
}
