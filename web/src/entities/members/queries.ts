/** Loads the workspace's members, and the signed-in person. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { useFormats } from "@/i18n/formats";
import { liveQuery } from "@/sync/live";
import { applyToMe, applyToMembers, type Members } from "./reducers";

export const meQuery = liveQuery({
  queryKey: ["me"],
  load: () => ok(api.GET("/me")),
  apply: applyToMe,
});

export const membersQuery = liveQuery<Members>({
  queryKey: ["members"],
  load: async () =>
    new Map((await items(api.GET("/members"))).map((member) => [member.id, member])),
  apply: applyToMembers,
});

export function useMe() {
  return useSuspenseQuery(meQuery).data;
}

export function useMembers() {
  return useSuspenseQuery(membersQuery).data;
}

/** Whether the workspace has another active person. */
export function useHasTeammates() {
  const me = useMe();
  return [...useMembers().values()].some(
    ({ id, owner_id, active }) => active && !owner_id && id !== me.id,
  );
}

/** Returns the function that names members within a sentence: "@lin, @omar, @scout +4". */
export function useHandles() {
  const members = useMembers();
  const formats = useFormats();
  return (ids: string[], most = 3) => {
    const named = formats.list(ids.slice(0, most).map((id) => `@${members.get(id)?.handle ?? ""}`));
    return ids.length > most ? `${named} +${ids.length - most}` : named;
  };
}
