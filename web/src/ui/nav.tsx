/** The sidebar's groups and rows. */
import { createLink } from "@tanstack/react-router";
import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const ROW =
  "group flex h-control w-full items-center gap-2 rounded-md px-2 text-start -outline-offset-2 hover:bg-selected aria-[current=page]:bg-selected aria-[current=page]:font-medium aria-[current=page]:text-ink";

interface Content {
  leading: ReactNode;
  label: string;
  /** A second line. */
  detail?: ReactNode;
  /** Whether it is bold, for something unread. */
  strong?: boolean;
  children?: ReactNode;
}

export function NavGroup(props: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div role="group" aria-label={props.title}>
      <div className="flex h-control items-center ps-2.5">
        <span className="grow text-xs font-medium text-faint">{props.title}</span>
        {props.actions}
      </div>
      {props.children}
    </div>
  );
}

export function NavButton({
  leading,
  label,
  detail,
  children,
  ...button
}: Content & ComponentProps<"button">) {
  return (
    <button type="button" className={clsx(ROW, "text-soft")} {...button}>
      <RowContent {...{ leading, label, detail, children }} />
    </button>
  );
}

function Anchor({
  leading,
  label,
  detail,
  strong,
  children,
  ...anchor
}: Content & ComponentProps<"a">) {
  return (
    <a {...anchor} className={clsx(ROW, strong ? "font-semibold" : "text-soft")}>
      <RowContent {...{ leading, label, detail, children }} />
    </a>
  );
}

export const NavLink = createLink(Anchor);

function RowContent({ leading, label, detail, children }: Content) {
  return (
    <>
      <span className="flex w-5 shrink-0 justify-center text-faint">{leading}</span>
      <span className="min-w-0 grow py-1">
        <span className="block truncate">{label}</span>
        {detail}
      </span>
      {children}
    </>
  );
}
