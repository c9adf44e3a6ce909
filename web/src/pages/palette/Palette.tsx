/** The command palette: one field that reaches every page, conversation, task and action. */
import * as Radix from "@radix-ui/react-dialog";
import { Search, X } from "lucide-react";
import { useId, useState, type KeyboardEvent } from "react";
import { useErrorText } from "@/i18n/errors";
import { IconButton } from "@/ui/Button";
import { isComposing } from "@/ui/device";
import { AS_TYPED } from "@/ui/fields";
import { useFocusReturn } from "@/ui/focus";
import { toast } from "@/ui/toast";
import type { Choice } from "./match";
import { setPaletteOpen } from "./open";
import { useText } from "./strings";
import { useGroups } from "./useGroups";

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

const close = () => setPaletteOpen(false);

export default function Palette() {
  const t = useText();
  const describeError = useErrorText();
  const returnFocus = useFocusReturn();
  const [chosen, setChosen] = useState<Choice>();
  if (chosen?.dialog) return chosen.dialog(close);

  function pick(choice: Choice) {
    if (choice.dialog) {
      setChosen(choice);
      return;
    }
    close();
    Promise.resolve(choice.run?.()).catch((error: unknown) => toast(describeError(error)));
  }

  return (
    <Radix.Root open onOpenChange={close}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-x-0 top-0 z-40 flex h-(--room) animate-appear items-start justify-center bg-scrim p-2 sm:pt-[12dvh]">
          <Radix.Content
            aria-describedby={undefined}
            onCloseAutoFocus={returnFocus}
            onEscapeKeyDown={(event) => {
              if (isComposing(event)) event.preventDefault();
            }}
            className="flex max-h-[min(30rem,100%)] w-full max-w-xl flex-col overflow-hidden rounded-xl border bg-raised shadow-float outline-none"
          >
            <Radix.Title className="sr-only">{t("title")}</Radix.Title>
            <PaletteSearch pick={pick} />
            <p className="border-t px-4 py-2 text-xs text-faint pointer-coarse:hidden">
              {t("keys")}
            </p>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

function PaletteSearch({ pick }: { pick: (choice: Choice) => void }) {
  const t = useText();
  const listId = useId();
  const [typed, setTyped] = useState("");
  const [activeId, setActiveId] = useState<string>();
  const groups = useGroups(typed);
  const choices = groups.flatMap((group) => group.choices);
  const active = choices.find(({ id }) => id === activeId) ?? choices[0];
  const idOf = (choice?: Choice) => `${listId}-${choice?.id ?? ""}`;

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!active || isComposing(event.nativeEvent) || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) {
      const next = choices.at((choices.indexOf(active) + step) % choices.length);
      setActiveId(next?.id);
      document.getElementById(idOf(next))?.scrollIntoView({ block: "nearest" });
    } else pick(active);
  }

  return (
    <>
      <div className="flex items-center gap-2.5 border-b ps-4 pe-2">
        <Search className="text-faint" />
        <input
          role="combobox"
          aria-expanded
          aria-label={t("field")}
          aria-controls={listId}
          aria-activedescendant={idOf(active)}
          placeholder={t("field")}
          {...AS_TYPED}
          autoComplete="off"
          enterKeyHint="go"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setActiveId(undefined);
          }}
          onKeyDown={onKeyDown}
          className="h-12 min-w-0 grow text-lg outline-none"
        />
        <IconButton icon={X} label={t("close")} onClick={close} />
      </div>
      <div
        key={typed}
        id={listId}
        role="listbox"
        aria-label={t("title")}
        onMouseDown={(event) => event.preventDefault()}
        className="scroll-py-9 overflow-y-auto p-1.5"
      >
        {groups.map(({ title, choices }) => (
          <div key={title} role="group" aria-label={title}>
            <div aria-hidden className="px-2.5 pt-2 pb-1 text-xs font-medium text-faint">
              {title}
            </div>
            {choices.map((choice) => (
              <div
                key={choice.id}
                id={idOf(choice)}
                role="option"
                aria-selected={choice === active}
                onMouseMove={() => setActiveId(choice.id)}
                onClick={() => pick(choice)}
                className="flex h-control cursor-pointer items-center gap-2 rounded-lg px-2 py-1.5 aria-selected:bg-selected"
              >
                <span className="flex w-5 shrink-0 justify-center text-faint">
                  {choice.leading}
                </span>
                <span className="truncate">{choice.label}</span>
                <span className="max-w-1/2 shrink-0 truncate text-sm text-soft">
                  {choice.detail}
                </span>
              </div>
            ))}
          </div>
        ))}
      </div>
    </>
  );
}
