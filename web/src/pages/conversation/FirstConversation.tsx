/** Takes a newcomer to the conversation that was open last, or else to a channel they are in. */
import { linkOptions } from "@tanstack/react-router";
import { linkToConversation } from "@/entities/conversations/links";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { personalKey, readStored } from "@/sync/storage";
import { Redirect } from "@/ui/Redirect";

export function FirstConversation() {
  const lastId = readStored(localStorage, personalKey(useMe().id, "last-conversation"));
  const open = useConversations().filter(({ joined, archived }) => joined && !archived);
  const first =
    open.find(({ id }) => id === lastId) ?? open.find(({ name }) => name === "general") ?? open[0];
  if (!first) return <Redirect link={linkOptions({ to: "/channels" })} />;
  return <Redirect link={linkToConversation({ home_id: first.id, conversation_id: first.id })} />;
}
