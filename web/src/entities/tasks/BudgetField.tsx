/** The field for a task's budget. */
import { TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { useBudgetText } from "./strings";

export function BudgetField({ budget }: { budget?: number | null }) {
  const t = useBudgetText();
  return (
    <TextField
      name="budget"
      type="number"
      min={0.01}
      step="any"
      label={t("label")}
      hint={t("hint")}
      defaultValue={budget ?? ""}
    />
  );
}

export function readBudget(field: FieldReader): number | null {
  return field("budget") ? Number(field("budget")) : null;
}
