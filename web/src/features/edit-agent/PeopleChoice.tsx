/** A list of the workspace's people, each with a box to tick. */
import { useMembers } from "@/entities/members/queries";
import { CheckField } from "@/ui/fields";
import { useText } from "./strings";

interface Props {
  label: string;
  exceptId: string;
  chosen: string[];
  onChange: (ids: string[]) => void;
}

export function PeopleChoice({ label, exceptId, chosen, onChange }: Props) {
  const t = useText();
  const people = [...useMembers().values()]
    .filter(({ id, kind, active }) => kind === "person" && active && id !== exceptId)
    .sort((a, b) => a.handle.localeCompare(b.handle));
  const ids = people.map(({ id }) => id).filter((id) => chosen.includes(id));
  const toggle = (id: string) =>
    onChange(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  return (
    <div
      role="group"
      aria-label={label}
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
