/** Registering a scheduled task, and changing one. */
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { Agent, Brief, Schedule } from "@/api";
import { chosenHome, useHomeOptions } from "@/features/conversations/options";
import { useLocale } from "@/i18n/locale";
import { AreaField, SelectField, TextField } from "@/ui/fields";
import type { Fields } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { changeSchedule, createSchedule } from "./actions";
import { rhythmOf, usualRhythm, whenOf } from "./rhythm";
import { RhythmFields } from "./RhythmFields";
import { useText } from "./strings";

export const PARTS = ["instructions", "inputs", "output", "if_blocked"] as const;

export function NewScheduleDialog({ agents, onClose }: { agents: Agent[]; onClose: () => void }) {
  const t = useText();
  const navigate = useNavigate();
  const timezone = useLocale((locale) => locale.timezone);
  const [rhythm, setRhythm] = useState(usualRhythm(timezone));
  const [agentId, setAgentId] = useState(agents[0]?.id ?? "");
  const homes = useHomeOptions(agentId).options;
  async function create(field: Fields) {
    const { id } = await createSchedule({
      agent_id: agentId,
      conversation_id: await chosenHome(field("conversation"), agentId),
      when: whenOf(rhythm) ?? {},
      brief: briefIn(field),
    });
    await navigate({ to: "/schedules/$scheduleId", params: { scheduleId: id } });
  }
  return (
    <FormDialog title={t("new")} submit={t("create")} action={create} onClose={onClose}>
      <BriefFields />
      <div className="grid gap-3 border-t pt-4 sm:grid-cols-2">
        <SelectField
          label={t("agent")}
          options={agents.map(({ id, display_name }) => [id, display_name])}
          value={agentId}
          onChange={({ target }) => setAgentId(target.value)}
        />
        <SelectField name="conversation" label={t("destination")} options={homes} />
      </div>
      <RhythmFields rhythm={rhythm} onChange={setRhythm} />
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
  const [opened] = useState(schedule.brief);
  const [first] = useState(rhythmOf(schedule.when));
  const [rhythm, setRhythm] = useState(first);
  const [sent, setSent] = useState(opened);
  const rewritten = differ(schedule.brief, opened) && differ(schedule.brief, sent);
  // Only what changed is sent: a new `when` restarts an interval, and a new brief has a new author.
  function save(field: Fields) {
    const brief = briefIn(field);
    setSent(brief);
    return changeSchedule(schedule.id, {
      when: rhythm === first ? undefined : whenOf(rhythm),
      brief: differ(brief, opened) ? brief : undefined,
    });
  }
  return (
    <FormDialog title={t("editTitle")} submit={t("save")} action={save} onClose={onClose}>
      {rewritten && <Note tone="warn" text={t("rewrittenMeanwhile")} />}
      <BriefFields brief={opened} />
      <RhythmFields rhythm={rhythm} onChange={setRhythm} />
    </FormDialog>
  );
}

function BriefFields({ brief }: { brief?: Brief }) {
  const t = useText();
  return (
    <>
      <TextField
        name="title"
        label={t("title")}
        hint={t("briefHint")}
        defaultValue={brief?.title}
        required
        maxLength={200}
      />
      {PARTS.map((part) => (
        <AreaField
          key={part}
          name={part}
          label={t(part)}
          placeholder={t(`${part}Example`)}
          defaultValue={brief?.[part]}
          rows={part === "instructions" ? 2 : 1}
          required
          maxLength={10_000}
        />
      ))}
    </>
  );
}

function differ(one: Brief, other: Brief): boolean {
  return (["title", ...PARTS] as const).some((part) => one[part] !== other[part]);
}

function briefIn(field: Fields): Brief {
  return {
    title: field("title"),
    instructions: field("instructions"),
    inputs: field("inputs"),
    output: field("output"),
    if_blocked: field("if_blocked"),
  };
}
