/** A dialog that picks people and agents, and opens the DM with them. */
import { useState } from "react";
import { useAddressableMembers } from "@/entities/agents/queries";
import { useOpenDm } from "@/entities/conversations/actions";
import { MemberSearch } from "@/entities/members/MemberSearch";
import { useMe, useMembers } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Dialog } from "@/ui/Dialog";
import { useText } from "./strings";

export default function NewDmDialog({ onClose }: { onClose: () => void }) {
  const t = useText();
  const me = useMe();
  const members = useMembers();
  const formats = useFormats();
  const openDm = useOpenDm();
  const [chosen, setChosen] = useState<string[]>([]);
  const toggle = (id: string) =>
    setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  return (
    <Dialog title={t("newDm")} onClose={onClose}>
      <MemberSearch
        among={useAddressableMembers().filter(({ id }) => id !== me.id)}
        control={({ id, handle }) => (
          // The label covers the row, so that all of it can be pressed.
          <label className="flex cursor-pointer before:absolute before:inset-0">
            <input
              type="checkbox"
              aria-label={t("choose", { handle })}
              className="relative size-4 accent-solid"
              checked={chosen.includes(id)}
              onChange={() => toggle(id)}
            />
          </label>
        )}
      />
      <div className="sticky -bottom-5 -my-3 flex items-center gap-3 bg-surface py-3">
        <p className="grow truncate text-sm text-faint">
          {formats.list(chosen.map((id) => members.get(id)?.display_name ?? "")) ||
            t("chooseSomeone")}
        </p>
        <ActionButton
          variant="primary"
          disabled={chosen.length === 0}
          action={() => openDm(chosen).then(onClose)}
        >
          {t("openDm")}
        </ActionButton>
      </div>
    </Dialog>
  );
}
