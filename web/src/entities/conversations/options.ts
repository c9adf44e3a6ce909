/** Lists the DM and the channels that the person shares with one member, for a select field. */
import { useQueries } from "@tanstack/react-query";
import { useMembers } from "@/entities/members/queries";
import { openDm } from "./actions";
import { whyReadOnly } from "./permissions";
import { memberIdsQuery, useConversations } from "./queries";
import { useText } from "./strings";

/**
 * Returns the options: their DM first, then their channels. The DM's value is empty, since it may
 * not exist yet.
 */
export function useHomeOptions(memberId: string) {
  const t = useText();
  const names = useMembers().get(memberId)?.display_name ?? "";
  const channels = useConversations().filter(
    (home) => home.kind === "channel" && home.joined && !whyReadOnly(home),
  );
  const members = useQueries({ queries: channels.map(({ id }) => memberIdsQuery(id)) });
  const shared = channels.filter((_, index) => members[index]?.data?.includes(memberId));
  const options = [
    ["", t("dmWith", { names })] as const,
    ...shared.map(({ id, name }) => [id, `#${name}`] as const),
  ];
  return { options, complete: members.every(({ data }) => data) };
}

export async function chosenHome(value: string, memberId: string): Promise<string> {
  return value || (await openDm([memberId])).id;
}
