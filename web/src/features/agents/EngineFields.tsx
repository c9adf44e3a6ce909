/** How an agent thinks, what it may spend and what it is given. */
import { useState } from "react";
import type { Agent, AgentChange, Engine, MemoryReach } from "@/api";
import { ENGINE_NAMES, ENGINES } from "@/features/machines/engines";
import { useMachines } from "@/features/machines/queries";
import { asMode, useModeOptions } from "@/features/sessions/modes";
import { CheckField, SelectField, TextField } from "@/ui/fields";
import type { Fields } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { useSettingsText, useText } from "./strings";

const REACHES: MemoryReach[] = ["everywhere", "owner_dm"];

export function EngineFields({ agent }: { agent: Agent }) {
  const t = useSettingsText();
  const [engine, setEngine] = useState<string>(agent.engine);
  const switched = engine !== agent.engine;
  return (
    <>
      <div className="grid grid-cols-2 gap-3 border-t pt-4">
        <EngineField machineId={agent.machine_id} value={engine} onChange={setEngine} />
        <TextField
          // One engine's model means nothing to another.
          key={engine}
          name="model"
          label={t("model")}
          placeholder={t("enginesOwn")}
          defaultValue={switched ? "" : (agent.model ?? "")}
          autoCapitalize="none"
          maxLength={200}
        />
      </div>
      {switched && <Note tone="warn" text={t("engineWarning")} />}
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          name="mode"
          label={t("mode")}
          options={useModeOptions(t("enginesOwn"))}
          defaultValue={agent.mode ?? ""}
        />
        <TextField
          name="budget"
          type="number"
          min={1}
          label={t("budget")}
          placeholder={t("noBudget")}
          defaultValue={agent.daily_token_budget ?? ""}
        />
      </div>
      <SelectField
        name="memory_reach"
        label={t("memoryReach")}
        options={REACHES.map((reach) => [reach, t(reach)])}
        defaultValue={agent.memory_reach}
      />
      <CheckField
        name="sealed"
        label={t("sealed")}
        hint={t("sealedHint")}
        defaultChecked={agent.sealed}
      />
    </>
  );
}

interface EngineProps {
  machineId?: string;
  value?: string;
  onChange?: (engine: string) => void;
}

/** Those that the machine has come first. */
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
      onChange={({ target }) => onChange?.(target.value)}
    />
  );
}

export function engineSettingsIn(field: Fields): AgentChange {
  return {
    engine: field("engine") as Engine,
    model: field("model").trim() || null,
    mode: asMode(field("mode")),
    daily_token_budget: Number(field("budget")) || null,
    memory_reach: field("memory_reach") as MemoryReach,
    sealed: field("sealed") !== "",
  };
}
