/** The requests that edit, delete, react to and quote a message, or open its thread. */
import { useNavigate } from "@tanstack/react-router";
import { api, items, ok, type Message, type MessageChange, type NewQuotes } from "@/api";
import { write } from "@/sync/live";

export function editMessage(message_id: string, body: MessageChange) {
  const params = { path: { message_id } };
  const request = api.PATCH("/messages/{message_id}", { params, body });
  return write(ok(request), (data) => ({ type: "message.updated", data }));
}

export function deleteMessage(message: Message) {
  const params = { path: { message_id: message.id } };
  const nothing = { text: "", quoted: [], attachments: [], mention_ids: [], reactions: [] };
  return write(ok(api.DELETE("/messages/{message_id}", { params })), () => ({
    type: "message.updated",
    data: { ...message, ...nothing, deleted: true },
  }));
}

export function toggleReaction(message: Message, emoji: string, member_id: string) {
  const { id: message_id, conversation_id, reactions } = message;
  const given = reactions.some((old) => old.emoji === emoji && old.member_ids.includes(member_id));
  const route = "/messages/{message_id}/reactions/{emoji}";
  const params = { path: { message_id, emoji } };
  const data = { message_id, conversation_id, member_id, emoji };
  return given
    ? write(ok(api.DELETE(route, { params })), () => ({ type: "reaction.removed", data }))
    : write(ok(api.PUT(route, { params })), () => ({ type: "reaction.added", data }));
}

export function useOpenThread(root: Message) {
  const navigate = useNavigate();
  return async () => {
    const params = { path: { message_id: root.id } };
    const thread =
      root.thread ?? (await ok(api.POST("/messages/{message_id}/thread", { params, body: {} })));
    await navigate({
      to: "/c/$conversationId/thread/$threadId",
      params: { conversationId: root.home_id, threadId: thread.id },
    });
  };
}

export function shareQuotes(conversation_id: string, body: NewQuotes) {
  const params = { path: { conversation_id } };
  const request = api.POST("/conversations/{conversation_id}/quotes", { params, body });
  return write(items(request), (sent) =>
    sent.map((data) => ({ type: "message.created" as const, data })),
  );
}
