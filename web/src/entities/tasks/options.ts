/** Lists members for the select fields of a task. */
import { useQuery } from "@tanstack/react-query";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { useMe, useMembers } from "@/entities/members/queries";

type MaybeId = string | null | undefined;

export function useMemberOptions(ids: MaybeId[]) {
  const members = useMembers();
  return [...new Set(ids)]
    .flatMap((id) => members.get(id ?? "") ?? [])
    .sort((a, b) => a.handle.localeCompare(b.handle))
    .map(({ id, handle }) => [id, `@${handle}`] as const);
}

/** The active members of a board's channel or DM, the reader, and whoever is chosen already. */
export function useBoardMemberOptions(homeId: string, chosenId?: MaybeId) {
  const members = useMembers();
  const inside = useQuery(memberIdsQuery(homeId)).data ?? [];
  const active = inside.filter((id) => members.get(id)?.active);
  return useMemberOptions([...active, useMe().id, chosenId]);
}
