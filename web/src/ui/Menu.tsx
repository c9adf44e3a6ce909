/** The menu of a `MenuButton`, open for as long as it is rendered. */
import * as Radix from "@radix-ui/react-dropdown-menu";
import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { createContext, use, useRef, type KeyboardEvent, type ReactNode } from "react";
import type { OpenMenuProps } from "./MenuButton";

const ITEM =
  "flex h-control cursor-pointer items-center rounded-lg outline-none select-none data-highlighted:bg-selected";

const Opener = createContext<HTMLElement | undefined>(undefined);

interface Props extends OpenMenuProps {
  /** Whether its items are `MenuCell`s. */
  grid?: boolean;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ label, opener, onClose, grid, align = "end", children }: Props) {
  const scrim = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open modal={false} onOpenChange={onClose}>
      {/* Radix places a menu by a trigger of its own, so one lies unseen over the button. */}
      <Radix.Trigger asChild>
        <span className="invisible absolute inset-0" />
      </Radix.Trigger>
      {!grid && (
        <Radix.Portal>
          <div
            ref={scrim}
            onClick={onClose}
            className="fixed inset-0 z-40 animate-appear bg-scrim sm:hidden"
          />
        </Radix.Portal>
      )}
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          aria-labelledby={undefined}
          data-sheet={grid ? undefined : ""}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          loop
          onKeyDown={grid ? moveInGrid : undefined}
          onEscapeKeyDown={() => opener.focus()}
          onInteractOutside={(event) => {
            // Both close it on their own click, which must not land on what lies beneath.
            if (opener.contains(event.target as Node) || event.target === scrim.current)
              event.preventDefault();
          }}
          className={clsx(
            "z-50 max-h-(--radix-dropdown-menu-content-available-height) animate-appear overflow-y-auto rounded-xl border bg-raised p-1 text-sm shadow-float outline-none",
            grid
              ? "grid grid-cols-6 font-emoji"
              : "pointer-events-auto w-72 max-sm:max-h-[88%] max-sm:w-full max-sm:rounded-b-none max-sm:p-2 max-sm:text-base",
          )}
        >
          <Opener value={opener}>{children}</Opener>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ItemProps {
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem(props: ItemProps & { icon?: LucideIcon; danger?: boolean }) {
  return (
    <Item
      onSelect={props.onSelect}
      className={clsx("gap-2.5 px-2.5 py-1 wrap-anywhere", props.danger && "text-bad")}
    >
      {props.icon && <props.icon className={props.danger ? undefined : "text-faint"} />}
      {props.children}
    </Item>
  );
}

export function MenuCell(props: ItemProps) {
  return <Item className="size-9 justify-center text-lg pointer-coarse:size-11" {...props} />;
}

/** A line of text among the items, which cannot be selected. */
export function MenuNote({ children }: { children: ReactNode }) {
  return (
    <Radix.Label className="px-2.5 py-1.5 text-xs wrap-anywhere text-faint">{children}</Radix.Label>
  );
}

export function MenuDivider() {
  return <Radix.Separator className="-mx-1 my-1 border-t max-sm:-mx-2" />;
}

function Item({ onSelect, className, children }: ItemProps & { className: string }) {
  const opener = use(Opener);
  return (
    <Radix.Item
      className={clsx(ITEM, className)}
      onSelect={() => {
        // First, so that whatever this opens hands the focus back to the button.
        opener?.focus();
        onSelect();
      }}
    >
      {children}
    </Radix.Item>
  );
}

/**
 * Moves the focus between cells with the left and right keys. Radix handles only up and down, which
 * take the same steps.
 */
function moveInGrid({ key, target }: KeyboardEvent): void {
  const { nextElementSibling, previousElementSibling, role } = target as HTMLElement;
  const next = { ArrowRight: nextElementSibling, ArrowLeft: previousElementSibling }[key];
  if (role === "menuitem" && next instanceof HTMLElement) next.focus();
}
