/** Names conversations for display. */
import type { Conversation, Member } from "@/api";
import { useMe, useMembers } from "@/entities/members/queries";
import type { Members } from "@/entities/members/reducers";
import { useFormats } from "@/i18n/formats";
import { isInTask, type ConversationRef } from "./links";
import { useConversations } from "./queries";
import { useText } from "./strings";

/** A DM's members other than the reader. None for a channel. */
export function useOtherMembers(conversation: Conversation): Member[] {
  return othersIn(conversation, useMe().id, useMembers());
}

/**
 * Returns a conversation's `name`, to show beside its icon, and its `title`, to use in a sentence.
 * A channel's title starts with `#`.
 */
export function useConversationNames(conversation: Conversation): { name: string; title: string } {
  const name = useNameOfConversation()(conversation);
  return { name, title: conversation.kind === "dm" ? name : `#${name}` };
}

/** Returns a function that names a channel, or a DM by its other members. */
export function useNameOfConversation() {
  const me = useMe();
  const members = useMembers();
  const formats = useFormats();
  return (home: Conversation) =>
    home.kind === "dm"
      ? formats.list(othersIn(home, me.id, members).map((other) => other.display_name))
      : home.name;
}

/** Returns a function that labels any conversation: "#general", "Thread in #general". */
export function useConversationLabel() {
  const t = useText();
  const nameOf = useNameOfConversation();
  const homes = useConversations();
  return (place: ConversationRef) => {
    const { home_id, conversation_id } = place;
    const home = homes.find(({ id }) => id === home_id);
    if (!home) return "";
    const title = home.kind === "dm" ? t("dmWith", { names: nameOf(home) }) : `#${home.name}`;
    return conversation_id === home_id
      ? title
      : t(isInTask(place) ? "taskIn" : "threadIn", { title });
  };
}

function othersIn({ member_ids }: Conversation, meId: string, members: Members): Member[] {
  return member_ids.flatMap((id) => (id === meId ? [] : (members.get(id) ?? [])));
}
