/** The fields for the model and the mode of a task's runs. */
import type { Mode } from "@/api";
import { asMode, useModeOptions } from "@/entities/sessions/modes";
import { AS_TYPED, SelectField, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { useModelText } from "./strings";

interface Choice {
  model?: string | null;
  mode?: Mode | null;
}

export function ModelFields({ model, mode }: Choice) {
  const t = useModelText();
  return (
    <div className="grid grid-cols-2 gap-3">
      <TextField
        name="model"
        label={t("model")}
        placeholder={t("agentsOwn")}
        defaultValue={model ?? ""}
        maxLength={200}
        {...AS_TYPED}
      />
      <SelectField
        name="mode"
        label={t("mode")}
        options={useModeOptions(t("agentsOwn"))}
        defaultValue={mode ?? ""}
      />
    </div>
  );
}

export function readChoice(field: FieldReader): Choice {
  return { model: field("model").trim() || null, mode: asMode(field("mode")) };
}
