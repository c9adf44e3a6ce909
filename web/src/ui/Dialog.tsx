/** A modal dialog, open for as long as it is rendered. On a phone it is a sheet at the bottom. */
import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { IconButton } from "./Button";
import { isComposing, isTouchScreen } from "./device";
import { useFocusReturn } from "./focus";
import { useText } from "./strings";

export function Dialog(props: { title: string; onClose: () => void; children: ReactNode }) {
  const t = useText();
  const returnFocus = useFocusReturn();
  const filledIn = useRef(false);
  return (
    <Radix.Root open onOpenChange={props.onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-x-0 top-0 z-40 flex h-(--room) animate-appear items-end justify-center bg-scrim sm:items-start sm:pt-[10dvh]">
          <Radix.Content
            aria-describedby={undefined}
            onOpenAutoFocus={keepKeyboardDown}
            onCloseAutoFocus={returnFocus}
            onInput={({ target }) => (filledIn.current ||= (target as Element).matches("form *"))}
            // A stray click must not cost what was typed.
            onInteractOutside={(event) => {
              if (filledIn.current) event.preventDefault();
            }}
            onEscapeKeyDown={(event) => {
              if (isComposing(event)) event.preventDefault();
              // It closes a list of suggestions first, and what was typed stays.
              if ((event.target as Element).hasAttribute("aria-activedescendant"))
                event.preventDefault();
            }}
            className="relative flex max-h-[88%] w-full flex-col rounded-t-xl border bg-surface shadow-float outline-none sm:max-h-[91%] sm:max-w-lg sm:rounded-xl"
          >
            <Radix.Title className="ps-5 pe-14 pt-4 pb-3 text-lg font-semibold wrap-anywhere">
              {props.title}
            </Radix.Title>
            <div className="flex scroll-pb-20 flex-col gap-4 overflow-y-auto rounded-b-[inherit] px-5 pt-1 pb-5">
              {props.children}
            </div>
            {/* Last, so that the focus starts on the first field. */}
            <IconButton
              icon={X}
              label={t("close")}
              onClick={props.onClose}
              className="absolute end-3 top-3 pointer-coarse:top-1.5"
            />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/**
 * Focuses the dialog itself on a touch screen. Focusing the first field would cover half of it with
 * a keyboard.
 */
function keepKeyboardDown(event: Event): void {
  if (!isTouchScreen()) return;
  event.preventDefault();
  (event.target as HTMLElement).focus();
}
