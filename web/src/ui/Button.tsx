/** Buttons, and links that look like them. */
import { createLink } from "@tanstack/react-router";
import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const BASE =
  "inline-flex h-control shrink-0 items-center justify-center gap-1.5 rounded-md text-sm font-medium whitespace-nowrap transition select-none disabled:opacity-45 pointer-coarse:min-w-11";

const VARIANTS = {
  primary: "bg-solid text-on-solid shadow-control not-disabled:hover:brightness-110",
  danger: "bg-solid-bad text-on-solid shadow-control not-disabled:hover:brightness-110",
  plain: "border border-line-strong bg-raised shadow-control not-disabled:hover:bg-sunken",
  quiet: "text-soft not-disabled:hover:bg-selected not-disabled:hover:text-ink",
};

interface Styled {
  variant?: keyof typeof VARIANTS;
  icon?: LucideIcon;
}

export interface ButtonProps extends Styled, ComponentProps<"button"> {
  busy?: boolean;
}

export function Button(props: ButtonProps) {
  const { variant = "plain", icon: Icon, busy, className, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      // Not `disabled`, which would drop the keyboard's focus.
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(BASE, VARIANTS[variant], children ? "px-3" : "w-8", className)}
      {...rest}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { icon: LucideIcon; label: string }) {
  return <Button variant="quiet" aria-label={label} title={label} {...props} />;
}

export function Anchor(props: Styled & ComponentProps<"a">) {
  const { variant = "plain", icon: Icon, className, children, ...rest } = props;
  return (
    <a
      className={clsx(BASE, VARIANTS[variant], children ? "px-3" : "w-8", className)}
      title={rest["aria-label"]}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </a>
  );
}

export const ButtonLink = createLink(Anchor);
