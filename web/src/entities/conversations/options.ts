/** The places where the person can talk with one member, as the options of a list. */
import { useQueries } from "@tanstack/react-query";
import { useMembers } from "@/entities/members/queries";
import { openDm } from "./actions";
import { whyReadOnly } from "./permissions";
import { memberIdsQuery, useConversations } from "./queries";
import { useText } from "./strings";

/** First their DM, which has an empty value since it may not exist yet. Then their channels. */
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
