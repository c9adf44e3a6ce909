/** Chooses and sorts the options of the mention picker. */
import type { MentionCandidate } from "@/api";
import { caseFold } from "@/i18n/caseFold";

const MAX_MEMBERS = 6;
const BROADCASTS = ["all", "online"] as const;

export type Option =
  (MentionCandidate & { handle: string }) | { handle: (typeof BROADCASTS)[number] };

/**
 * Returns the options that start with `typed`. Members of the conversation come first, and among
 * them, agents. Broadcasts come last, so that a quick Enter picks none. `found` may have been
 * loaded for a shorter prefix.
 */
export function optionsFor(
  typed: string,
  found: MentionCandidate[],
  broadcasts: boolean,
): Option[] {
  const fits = (name: string) => caseFold(name).startsWith(caseFold(typed));
  const rank = ({ member, present }: MentionCandidate) =>
    caseFold(member.handle) === caseFold(typed)
      ? -1
      : (present ? 0 : 2) + (member.kind === "agent" ? 0 : 1);
  const members = found
    .filter(({ member }) => fits(member.handle) || fits(member.display_name))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_MEMBERS)
    .map((candidate) => ({ ...candidate, handle: candidate.member.handle }));
  const wide = broadcasts ? BROADCASTS.filter(fits).map((handle) => ({ handle })) : [];
  // Whoever has typed a whole `@all` does not mean `@ally`.
  return wide[0]?.handle === caseFold(typed) ? [...wide, ...members] : [...members, ...wide];
}
