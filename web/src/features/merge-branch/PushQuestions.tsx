/** The questions of a first push: whether fixes may follow, and whose text the agent reads. */
import { useState, type ReactNode } from "react";
import { useChoiceText } from "@/entities/forges/strings";
import { CheckField } from "@/ui/fields";
import { useText } from "./strings";

export function FixesQuestion({ offered }: { offered: boolean }) {
  const t = useText();
  const choice = useChoiceText();
  return (
    <Question title={t("forThisPull")}>
      <CheckField
        name="push_fixes"
        label={choice("push_fixes")}
        hint={choice("push_fixes_hint")}
        defaultChecked={offered}
      />
    </Question>
  );
}

export function WritersQuestion({ offered }: { offered: boolean }) {
  const t = useText();
  const choice = useChoiceText();
  const [reads, setReads] = useState(offered);
  return (
    <Question title={t("forThisProject")}>
      <CheckField
        name="read_writers"
        label={choice("read_writers")}
        hint={choice("read_writers_hint")}
        checked={reads}
        onChange={({ target }) => setReads(target.checked)}
      />
      {reads && (
        <CheckField
          name="trust_writers"
          label={choice("trust_writers")}
          hint={choice("trust_writers_hint")}
        />
      )}
    </Question>
  );
}

function Question({ title, children }: { title: string; children: ReactNode }) {
  return (
    <fieldset className="flex flex-col gap-3">
      <legend className="mb-2 text-xs text-faint">{title}</legend>
      {children}
    </fieldset>
  );
}
