/** Where `/` leads: the conversation that was open last, or else a channel that one is in. */
import { linkOptions } from "@tanstack/react-router";
import { linkTo } from "@/entities/conversations/links";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { personalKey, recall } from "@/sync/storage";
import { Redirect } from "@/ui/Redirect";

export function FirstConversation() {
  const lastId = recall(localStorage, personalKey(useMe().id, "last-conversation"));
  const open = useConversations().filter(({ joined, archived }) => joined && !archived);
  const first =
    open.find(({ id }) => id === lastId) ?? open.find(({ name }) => name === "general") ?? open[0];
  if (!first) return <Redirect link={linkOptions({ to: "/channels" })} />;
  return <Redirect link={linkTo({ home_id: first.id, conversation_id: first.id })} />;
}
