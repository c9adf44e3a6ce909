/** The fields that the forms of a scheduled task and of a hook share. */
import type { Agent, Brief } from "@/api";
import { useHomeOptions } from "@/entities/conversations/options";
import { BRIEF_PARTS } from "@/entities/schedules/brief";
import type { Edit } from "@/ui/edit/useEdit";
import { AreaField, SelectField, TextField } from "@/ui/fields";
import { useText } from "./strings";

interface BriefProps {
  bind: Edit<Brief>["text"];
  hint: string;
  example: (part: (typeof BRIEF_PARTS)[number]) => string;
}

export function BriefFields({ bind, hint, example }: BriefProps) {
  const t = useText();
  return (
    <>
      <TextField {...bind("title")} label={t("title")} hint={hint} required maxLength={200} />
      {BRIEF_PARTS.map((part) => (
        <AreaField
          key={part}
          {...bind(part)}
          label={t(part)}
          placeholder={example(part)}
          rows={part === "instructions" ? 2 : 1}
          required
          maxLength={10_000}
        />
      ))}
    </>
  );
}

interface PlaceProps {
  agents: Agent[];
  agentId: string;
  onChange: (agentId: string) => void;
}

/** Chooses the agent, and in the field `conversation` where its results go. */
export function PlaceFields({ agents, agentId, onChange }: PlaceProps) {
  const t = useText();
  const homes = useHomeOptions(agentId).options;
  return (
    <div className="grid gap-3 border-t pt-4 sm:grid-cols-2">
      <SelectField
        label={t("agent")}
        options={agents.map(({ id, display_name }) => [id, display_name])}
        value={agentId}
        onChange={({ target }) => onChange(target.value)}
      />
      <SelectField name="conversation" label={t("destination")} options={homes} />
    </div>
  );
}
