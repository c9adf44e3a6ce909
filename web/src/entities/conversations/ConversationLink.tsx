/** A link to a conversation, given only its ids. It loads what it needs for the label. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useMe } from "@/entities/members/queries";
import { linkToConversation, type ConversationRef } from "./links";
import { useConversationLabel } from "./names";
import { conversationQuery } from "./queries";

export function ConversationLink({ home_id, conversation_id }: ConversationRef) {
  const labelOf = useConversationLabel();
  const below = useQuery({
    ...conversationQuery(conversation_id, useMe().id),
    enabled: conversation_id !== home_id,
  }).data;
  const place = { home_id, conversation_id, root_id: below?.root_id };
  return (
    <Link {...linkToConversation(place)} className="aside-link">
      {labelOf(place)}
    </Link>
  );
}
