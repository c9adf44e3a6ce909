/** The fields for an agent's engine, model, mode, budgets, memory and sealing. */
import type { Agent, Engine, MemoryReach } from "@/api";
import { ENGINE_NAMES, ENGINES } from "@/entities/machines/engines";
import { useMachines } from "@/entities/machines/queries";
import { asMode, useModeOptions } from "@/entities/sessions/modes";
import type { Edit } from "@/ui/edit/useEdit";
import { AS_TYPED, CheckField, SelectField, TextField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { useSettingsText, useText } from "./strings";

const REACHES: MemoryReach[] = ["everywhere", "owner_dm"];

export function EngineFields({ edit }: { edit: Edit<Agent> }) {
  const t = useSettingsText();
  const { saved, values, set } = edit;
  // One engine's model means nothing to another.
  const choose = (engine: Engine) =>
    set({ engine, model: engine === saved.engine ? saved.model : null });
  return (
    <>
      <div className="grid grid-cols-2 gap-3 border-t pt-4">
        <EngineField machineId={saved.machine_id} value={values.engine} onChange={choose} />
        <TextField
          name="model"
          label={t("model")}
          placeholder={t("enginesOwn")}
          value={values.model ?? ""}
          onChange={({ target }) => set({ model: target.value.trim() || null })}
          {...AS_TYPED}
          maxLength={200}
        />
      </div>
      {values.engine !== saved.engine && <Note tone="warn" text={t("engineWarning")} />}
      <SelectField
        name="mode"
        label={t("mode")}
        options={useModeOptions(t("enginesOwn"))}
        value={values.mode ?? ""}
        onChange={({ target }) => set({ mode: asMode(target.value) })}
      />
      <div className="grid grid-cols-2 gap-3">
        <TextField
          name="cost_budget"
          type="number"
          min={0.01}
          step="any"
          label={t("costBudget")}
          placeholder={t("noBudget")}
          value={values.daily_cost_budget ?? ""}
          onChange={({ target }) =>
            set({ daily_cost_budget: target.value ? Number(target.value) : null })
          }
        />
        <TextField
          name="budget"
          type="number"
          min={1}
          label={t("budget")}
          placeholder={t("noBudget")}
          value={values.daily_token_budget ?? ""}
          onChange={({ target }) =>
            set({ daily_token_budget: target.value ? Number(target.value) : null })
          }
        />
      </div>
      <SelectField
        {...edit.text("memory_reach")}
        label={t("memoryReach")}
        options={REACHES.map((reach) => [reach, t(reach)])}
      />
      <CheckField {...edit.checkbox("sealed")} label={t("sealed")} hint={t("sealedHint")} />
    </>
  );
}

interface EngineProps {
  machineId?: string;
  value?: string;
  onChange?: (engine: Engine) => void;
}

/** A select field of engines. Those installed on the machine come first. */
export function EngineField({ machineId, value, onChange }: EngineProps) {
  const t = useText();
  const machine = useMachines().find(({ id }) => id === machineId);
  const found = machine?.engines.map(({ engine }) => engine) ?? [];
  const missing = ENGINES.filter((engine) => !found.includes(engine));
  return (
    <SelectField
      name="engine"
      label={t("engine")}
      options={[
        ...found.map((engine) => [engine, ENGINE_NAMES[engine]] as const),
        ...missing.map(
          (engine) => [engine, t("engineMissing", { engine: ENGINE_NAMES[engine] })] as const,
        ),
      ]}
      value={value}
      onChange={({ target }) => onChange?.(target.value as Engine)}
    />
  );
}
