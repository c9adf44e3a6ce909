/** The dialogs that create and edit a scheduled task. */
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { Agent, Brief, Schedule, When } from "@/api";
import { chosenHome } from "@/entities/conversations/options";
import { changeSchedule, createSchedule } from "@/entities/schedules/actions";
import { BriefFields, PlaceFields } from "@/features/edit-brief/fields";
import { BLANK, useBriefEdit } from "@/features/edit-brief/useBriefEdit";
import { useLocale } from "@/i18n/locale";
import { Dialog } from "@/ui/Dialog";
import { EditForm, type FieldDescriptions } from "@/ui/edit/EditForm";
import { useEdit, type Edit, type Save } from "@/ui/edit/useEdit";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { defaultRecurrence, recurrenceOf, whenOf, type Recurrence } from "./recurrence";
import { RecurrenceFields } from "./RecurrenceFields";
import { useText } from "./strings";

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
      <ScheduleBriefFields bind={brief.text} />
      <PlaceFields agents={agents} agentId={agentId} onChange={setAgentId} />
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
  const { id, when } = schedule;
  const edit = useEdit<Values>({ ...schedule.brief, when, recurrence: recurrenceOf(when) }, [
    ["recurrence", "when"],
  ]);
  const brief = useBriefEdit(schedule, edit.isTouched);

  const save: Save<Values> = (changes, expected) => {
    const rewriting = brief.toSave(changes, expected);
    return changeSchedule(id, {
      when: changes.recurrence && whenOf(changes.recurrence),
      brief: rewriting.brief,
      expected: { when: expected.when, ...rewriting.expected },
    });
  };
  const descriptions: FieldDescriptions<Values> = {
    ...brief.descriptions,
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
        {brief.warning}
        <ScheduleBriefFields bind={edit.text} />
        <RecurrenceFields
          recurrence={edit.values.recurrence}
          onChange={(recurrence) => edit.set({ recurrence })}
        />
      </EditForm>
    </Dialog>
  );
}

function ScheduleBriefFields({ bind }: { bind: Edit<Brief>["text"] }) {
  const t = useText();
  return <BriefFields bind={bind} hint={t("briefHint")} example={(part) => t(`${part}Example`)} />;
}
