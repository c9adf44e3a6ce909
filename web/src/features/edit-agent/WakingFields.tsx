/** The fields for whom an agent trusts, and whether it wakes automatically. */
import { useState } from "react";
import type { Agent } from "@/api";
import { useGrantText } from "@/entities/grants/strings";
import { useMembers } from "@/entities/members/queries";
import type { Edit } from "@/ui/edit/useEdit";
import { CheckField, SelectField } from "@/ui/fields";
import { Note } from "@/ui/Note";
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
      {trust === "trustSome" && <TrustedPeople agent={agent} onChange={trustOnly} />}
      {!agent.confines_guests && (
        <Note tone="warn" text={warn("unconfined", { agents: `@${agent.handle}` })} />
      )}
      <CheckField {...edit.checkbox("auto_wake")} label={t("autoWake")} hint={t("autoWakeHint")} />
    </>
  );
}

function TrustedPeople({ agent, onChange }: { agent: Agent; onChange: (ids: string[]) => void }) {
  const t = useText();
  const people = [...useMembers().values()]
    .filter(({ id, kind, active }) => kind === "person" && active && id !== agent.owner_id)
    .sort((a, b) => a.handle.localeCompare(b.handle));
  const ids = people.map(({ id }) => id).filter((id) => agent.trusted_ids.includes(id));
  const toggle = (id: string) =>
    onChange(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  return (
    <div
      role="group"
      aria-label={t("trustSome")}
      className="grid max-h-44 grid-cols-2 gap-x-3 overflow-y-auto rounded-lg border px-3 pt-2.5 wrap-anywhere"
    >
      {people.map(({ id, handle }) => (
        <CheckField
          key={id}
          label={`@${handle}`}
          checked={ids.includes(id)}
          onChange={() => toggle(id)}
        />
      ))}
      {people.length === 0 && (
        <p className="col-span-2 pb-2.5 text-sm text-faint">{t("nobodyElse")}</p>
      )}
    </div>
  );
}
