/** A button that opens a `Menu`. The menu's code and data load only then. */
import type { LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { IconButton } from "./Button";
import { Lazy } from "./Lazy";

export interface OpenMenuProps {
  label: string;
  opener: HTMLElement;
  onClose: () => void;
}

interface Props {
  icon: LucideIcon;
  label: string;
  menu: (menuProps: OpenMenuProps) => ReactNode;
}

export function MenuButton({ icon, label, menu }: Props) {
  const [opener, setOpener] = useState<HTMLElement>();
  return (
    <span className="relative flex">
      <IconButton
        icon={icon}
        label={label}
        aria-haspopup="menu"
        aria-expanded={opener !== undefined}
        className="aria-expanded:bg-selected"
        onClick={({ currentTarget }) => setOpener(opener ? undefined : currentTarget)}
      />
      {opener && <Lazy>{menu({ label, opener, onClose: () => setOpener(undefined) })}</Lazy>}
    </span>
  );
}
