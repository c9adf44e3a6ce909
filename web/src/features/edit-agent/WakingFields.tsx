/** The fields for whom an agent trusts, and whether it wakes automatically. */
import { useState } from "react";
import type { Agent } from "@/api";
import { useGrantText } from "@/entities/grants/strings";
import type { Edit } from "@/ui/edit/useEdit";
import { CheckField, SelectField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { PeopleChoice } from "./PeopleChoice";
import { useText } from "./strings";

const TRUSTS = ["trustNobody", "trustSome", "trustEveryone"] as const;

export function WakingFields({ edit }: { edit: Edit<Agent> }) {
  const t = useText();
  const warn = useGrantText();
  const agent = edit.values;
  // The list of people stays open while none of them is ticked.
  const [picking, setPicking] = useState(false);
  const some = picking || agent.trusted_ids.length > 0;
  const trust = agent.trusts_everyone ? "trustEveryone" : some ? "trustSome" : "trustNobody";

  function trustOnly(trusted_ids: string[]) {
    setPicking(true);
    edit.set({ trusts_everyone: false, trusted_ids });
  }

  function choose(chosen: string) {
    if (chosen === "trustSome") {
      trustOnly(edit.saved.trusted_ids);
    } else {
      setPicking(false);
      edit.set({ trusts_everyone: chosen === "trustEveryone", trusted_ids: [] });
    }
  }

  return (
    <>
      <SelectField
        name="trust"
        label={t("trust")}
        hint={t("trustHint")}
        options={TRUSTS.map((value) => [value, t(value)])}
        value={trust}
        onChange={({ target }) => choose(target.value)}
      />
      {trust === "trustSome" && (
        <PeopleChoice
          label={t("trustSome")}
          exceptId={agent.owner_id}
          chosen={agent.trusted_ids}
          onChange={trustOnly}
        />
      )}
      {!agent.confines_guests && (
        <Note tone="warn" text={warn("unconfined", { agents: `@${agent.handle}` })} />
      )}
      <CheckField {...edit.checkbox("auto_wake")} label={t("autoWake")} hint={t("autoWakeHint")} />
    </>
  );
}
