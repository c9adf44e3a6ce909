/** The dialogs that create and edit a scheduled task. */
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { Agent, Brief, Schedule, When } from "@/api";
import { chosenHome, useHomeOptions } from "@/entities/conversations/options";
import { useMe } from "@/entities/members/queries";
import { changeSchedule, createSchedule } from "@/entities/schedules/actions";
import { BRIEF_PARTS } from "@/entities/schedules/brief";
import { useLocale } from "@/i18n/locale";
import { Dialog } from "@/ui/Dialog";
import { EditForm, type FieldDescriptions } from "@/ui/edit/EditForm";
import { pick } from "@/ui/edit/pending";
import { useEdit, type Edit, type Save } from "@/ui/edit/useEdit";
import { AreaField, SelectField, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { defaultRecurrence, recurrenceOf, whenOf, type Recurrence } from "./recurrence";
import { RecurrenceFields } from "./RecurrenceFields";
import { useText } from "./strings";

const BRIEF = ["title", ...BRIEF_PARTS] as const;
const BLANK: Brief = { title: "", instructions: "", inputs: "", output: "", if_blocked: "" };

/**
 * The edit form's values. `when` is never typed in: it goes with `recurrence`, to tell the server
 * which times the person saw.
 */
type Values = Brief & { recurrence: Recurrence; when: When };

export function NewScheduleDialog({ agents, onClose }: { agents: Agent[]; onClose: () => void }) {
  const t = useText();
  const navigate = useNavigate();
  const timezone = useLocale((locale) => locale.timezone);
  const [recurrence, setRecurrence] = useState(defaultRecurrence(timezone));
  const [agentId, setAgentId] = useState(agents[0]?.id ?? "");
  const brief = useEdit(BLANK);
  const homes = useHomeOptions(agentId).options;
  async function create(field: FieldReader) {
    const { id } = await createSchedule({
      agent_id: agentId,
      conversation_id: await chosenHome(field("conversation"), agentId),
      when: whenOf(recurrence) ?? {},
      brief: brief.values,
    });
    await navigate({ to: "/schedules/$scheduleId", params: { scheduleId: id } });
  }
  return (
    <FormDialog title={t("new")} submit={t("create")} action={create} onClose={onClose}>
      <BriefFields bind={brief.text} />
      <div className="grid gap-3 border-t pt-4 sm:grid-cols-2">
        <SelectField
          label={t("agent")}
          options={agents.map(({ id, display_name }) => [id, display_name])}
          value={agentId}
          onChange={({ target }) => setAgentId(target.value)}
        />
        <SelectField name="conversation" label={t("destination")} options={homes} />
      </div>
      <RecurrenceFields recurrence={recurrence} onChange={setRecurrence} />
    </FormDialog>
  );
}

export function EditScheduleDialog({
  schedule,
  onClose,
}: {
  schedule: Schedule;
  onClose: () => void;
}) {
  const t = useText();
  const me = useMe();
  const { id, brief, when, author_id } = schedule;
  const edit = useEdit<Values>({ ...brief, when, recurrence: recurrenceOf(when) }, [
    ["recurrence", "when"],
  ]);
  const [opened] = useState(brief);
  const rewritten = BRIEF.some((part) => brief[part] !== opened[part] && !edit.isTouched(part));

  const save: Save<Values> = (changes, expected) => {
    const [parts, seen] = [pick<Brief>(changes, BRIEF), pick<Brief>(expected, BRIEF)];
    const rewrites = Object.keys(parts).length > 0;
    // Changing one part makes the whole brief one's own, so someone else's words must be as shown.
    const expectedBrief =
      author_id === me.id ? { author_id, brief: seen } : { brief: { ...brief, ...seen } };
    return changeSchedule(id, {
      when: changes.recurrence && whenOf(changes.recurrence),
      brief: rewrites ? parts : undefined,
      expected: { when: expected.when, ...(rewrites && expectedBrief) },
    });
  };
  const descriptions: FieldDescriptions<Values> = {
    ...Object.fromEntries(BRIEF.map((part) => [part, [t(part), brief[part]]])),
    recurrence: [t("repeat"), schedule.description],
  };
  return (
    <Dialog title={t("editTitle")} onClose={onClose}>
      <EditForm
        {...{ edit, save, descriptions }}
        submit={t("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        {rewritten && <Note tone="warn" text={t("rewrittenMeanwhile")} />}
        <BriefFields bind={edit.text} />
        <RecurrenceFields
          recurrence={edit.values.recurrence}
          onChange={(recurrence) => edit.set({ recurrence })}
        />
      </EditForm>
    </Dialog>
  );
}

function BriefFields({ bind }: { bind: Edit<Brief>["text"] }) {
  const t = useText();
  return (
    <>
      <TextField
        {...bind("title")}
        label={t("title")}
        hint={t("briefHint")}
        required
        maxLength={200}
      />
      {BRIEF_PARTS.map((part) => (
        <AreaField
          key={part}
          {...bind(part)}
          label={t(part)}
          placeholder={t(`${part}Example`)}
          rows={part === "instructions" ? 2 : 1}
          required
          maxLength={10_000}
        />
      ))}
    </>
  );
}
