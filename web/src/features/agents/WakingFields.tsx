/** An agent's settings for being woken by itself, and for whom it trusts. */
import { useState } from "react";
import type { Agent, AgentChange } from "@/api";
import { useMembers } from "@/features/members/queries";
import { useGrantText } from "@/features/sharing/strings";
import { CheckField, SelectField } from "@/ui/fields";
import type { Fields } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

const TRUSTS = ["trustNobody", "trustSome", "trustEveryone"] as const;

export function WakingFields({ agent }: { agent: Agent }) {
  const t = useText();
  const warn = useGrantText();
  const { trusts_everyone, trusted_ids } = agent;
  const [trust, setTrust] = useState<string>(
    trusts_everyone ? "trustEveryone" : trusted_ids.length ? "trustSome" : "trustNobody",
  );
  return (
    <>
      <SelectField
        name="trust"
        label={t("trust")}
        hint={t("trustHint")}
        options={TRUSTS.map((value) => [value, t(value)])}
        value={trust}
        onChange={(event) => setTrust(event.target.value)}
      />
      {trust === "trustSome" && <TrustedPeople agent={agent} />}
      {!agent.confines_guests && (
        <Note tone="warn" text={warn("unconfined", { agents: `@${agent.handle}` })} />
      )}
      <CheckField
        name="auto_wake"
        label={t("autoWake")}
        hint={t("autoWakeHint")}
        defaultChecked={agent.auto_wake}
      />
    </>
  );
}

export function wakingIn(field: Fields): AgentChange {
  return {
    auto_wake: field("auto_wake") !== "",
    trusts_everyone: field("trust") === "trustEveryone",
    trusted_ids: field("trusted_ids").split(" ").filter(Boolean),
  };
}

function TrustedPeople({ agent }: { agent: Agent }) {
  const t = useText();
  const [chosen, setChosen] = useState(agent.trusted_ids);
  const people = [...useMembers().values()]
    .filter(({ id, kind, active }) => kind === "person" && active && id !== agent.owner_id)
    .sort((a, b) => a.handle.localeCompare(b.handle));
  const ids = people.map(({ id }) => id).filter((id) => chosen.includes(id));
  const toggle = (id: string) =>
    setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  return (
    <div
      role="group"
      aria-label={t("trustSome")}
      className="grid max-h-44 grid-cols-2 gap-x-3 overflow-y-auto rounded-lg border px-3 pt-2.5 wrap-anywhere"
    >
      <input type="hidden" name="trusted_ids" value={ids.join(" ")} />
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
