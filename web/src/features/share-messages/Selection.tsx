/** The checkboxes and the bar with which a person selects several messages to share at once. */
import { Forward } from "lucide-react";
import type { Message } from "@/api";
import { useMembers } from "@/entities/members/queries";
import { useInteraction, useInteractionState } from "@/entities/messages/interaction";
import { isAuthored } from "@/entities/messages/permissions";
import { removeById, upsert } from "@/sync/lists";
import { Button } from "@/ui/Button";
import { useText } from "./strings";

export function SelectionBox({ message }: { message: Message }) {
  const t = useText();
  const { setInteraction } = useInteraction();
  const checked = useInteractionState(({ selected }) =>
    selected?.some(({ id }) => id === message.id),
  );
  const member = useMembers().get(message.author_id ?? "");
  const handle = message.outsider?.name ?? member?.handle ?? "";
  if (!checked && !isAuthored(message)) return null;
  return (
    // The label covers the row, so that all of it can be pressed.
    <label className="absolute inset-0 z-10 flex cursor-pointer items-center justify-end pe-4 has-checked:bg-accent/8 md:pe-5">
      <input
        type="checkbox"
        aria-label={t("select", { handle, text: message.text.slice(0, 60) })}
        className="size-4 accent-solid"
        checked={checked ?? false}
        onChange={() =>
          setInteraction(({ selected = [] }) => ({
            selected: checked ? removeById(selected, message.id) : upsert(selected, message),
          }))
        }
      />
    </label>
  );
}

/** The bar that replaces the composer while messages are being selected. */
export function SelectionBar({ selected }: { selected: Message[] }) {
  const t = useText();
  const { setInteraction } = useInteraction();
  const messages = selected.toSorted(
    (a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || a.seq - b.seq,
  );
  return (
    <div className="flex flex-wrap items-center gap-1.5 rounded-xl border border-line-strong bg-raised p-1.5 ps-3 shadow-control">
      <p role="status" className="grow text-sm font-medium">
        {t("selected", { count: selected.length })}
      </p>
      <Button variant="quiet" onClick={() => setInteraction({ selected: undefined })}>
        {t("cancel")}
      </Button>
      <Button
        autoFocus
        variant="primary"
        icon={Forward}
        disabled={selected.length === 0}
        onClick={() => setInteraction({ dialog: { kind: "share", messages } })}
      >
        {t("share")}
      </Button>
    </div>
  );
}
