/** Finds members by part of their handle or name. */
import type { Member } from "@/api";
import { caseFold } from "@/i18n/caseFold";

/** Returns the active members that match. Those whose handle starts with `typed` come first. */
export function searchMembers(members: Iterable<Member>, typed: string): Member[] {
  const wanted = caseFold(typed.trim()).replace(/^@/, "");
  const rank = ({ handle }: Member) => (caseFold(handle).startsWith(wanted) ? 0 : 1);
  return [...members]
    .filter(
      (member) =>
        member.active && caseFold(`${member.handle} ${member.display_name}`).includes(wanted),
    )
    .sort((a, b) => rank(a) - rank(b) || a.handle.localeCompare(b.handle));
}
