/** Lists the conversations that a person can share messages to. */
import { useQuery } from "@tanstack/react-query";
import type { Conversation, Message } from "@/api";
import type { ConversationBasics } from "@/entities/conversations/links";
import { useConversationLabel } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { snippetOf } from "@/entities/messages/snippet";
import { threadsQuery } from "@/entities/threads/queries";

export interface Destination extends ConversationBasics {
  label: string;
  root_id: string | null;
}

/**
 * Returns the open conversation first, then channels and DMs, then the threads under `sources` and
 * those that the person follows.
 */
export function useDestinations(open: Conversation, sources: Message[]): Destination[] {
  const labelOf = useConversationLabel();
  const followed = useQuery(threadsQuery(useMe().id)).data?.items ?? [];
  const homes = useConversations().filter(
    ({ id, kind, joined, archived }) =>
      !archived && (joined || (kind === "channel" && id === open.home_id)),
  );
  const named = ({ id, kind, home_id, root_id }: Omit<Destination, "label">, about?: Message) => {
    const label = labelOf({ home_id, conversation_id: id, root_id });
    const snippet = about && Array.from(snippetOf(about)).slice(0, 40).join("");
    return { id, kind, home_id, root_id, label: snippet ? `${label}: ${snippet}` : label };
  };
  const under = (root: Message) =>
    root.thread
      ? named({ ...root, id: root.thread.id, kind: "thread", root_id: root.id }, root)
      : [];
  const all = [
    named(open),
    ...homes
      .map((home) => named(home))
      .sort((a, b) => a.kind.localeCompare(b.kind) || a.label.localeCompare(b.label)),
    ...[...sources, ...followed.map(({ root }) => root)].flatMap(under),
  ];
  const writable = all.filter(({ home_id }) => homes.some(({ id }) => id === home_id));
  return [...new Map(writable.map((destination) => [destination.id, destination])).values()];
}
