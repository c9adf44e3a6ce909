/** Filters and sorts the palette's choices by what was typed. */
import type { ReactNode } from "react";
import { caseFold } from "@/i18n/caseFold";

export interface Choice {
  id: string;
  leading: ReactNode;
  label: string;
  detail?: string;
  /** Other words that find it. */
  aliases?: string;
  /** What picking it does. A choice has either this or `dialog`. */
  run?: () => unknown;
  dialog?: (onClose: () => void) => ReactNode;
}

export interface Group {
  title: string;
  choices: Choice[];
}

const MAX_IN_GROUP = 8;

/**
 * Keeps the choices that hold every typed word. The closest label leads its group, and that group
 * leads the list.
 */
export function filterGroups(groups: Group[], typed: string): Group[] {
  const wanted = caseFold(typed.trim());
  const words = wanted.split(/\s+/);
  const fits = ({ label, detail = "", aliases = "" }: Choice) => {
    const text = caseFold(`${label} ${detail} ${aliases}`);
    return words.every((word) => text.includes(word));
  };
  const rank = (choice?: Choice) => (wanted ? distance(caseFold(choice?.label ?? ""), wanted) : 0);
  return groups
    .map(({ title, choices }) => ({
      title,
      choices: choices
        .filter(fits)
        .sort((a, b) => rank(a) - rank(b))
        .slice(0, wanted ? MAX_IN_GROUP : undefined),
    }))
    .filter(({ choices }) => choices.length > 0)
    .sort((a, b) => rank(a.choices[0]) - rank(b.choices[0]));
}

function distance(label: string, wanted: string): number {
  if (label === wanted) return 0;
  if (label.startsWith(wanted)) return 1;
  return label.includes(wanted) ? 2 : 3;
}
