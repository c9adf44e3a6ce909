/** The requests that change conversations. */
import { useNavigate } from "@tanstack/react-router";
import { api, ok, type ChannelChange, type Conversation, type NewChannel } from "@/api";
import { write } from "@/sync/live";

const at = (conversation_id: string) => ({ path: { conversation_id } });

export function createChannel(body: NewChannel) {
  return write(ok(api.POST("/channels", { body })), (data) => ({
    type: "conversation.created",
    data,
  }));
}

export function changeChannel(id: string, body: ChannelChange) {
  const request = api.PATCH("/conversations/{conversation_id}", { params: at(id), body });
  return write(ok(request), (data) => ({ type: "conversation.updated", data }));
}

export function openDm(member_ids: string[]) {
  const request = api.POST("/dms", { body: { member_ids } });
  return write(ok(request), (data) => ({ type: "conversation.created", data }));
}

export function addMember(conversation: Conversation, member_id: string) {
  const request = api.POST("/conversations/{conversation_id}/members", {
    params: at(conversation.id),
    body: { member_id },
  });
  return write(ok(request), () => ({
    type: "conversation.member_added",
    data: { conversation, member_id },
  }));
}

export function removeMember(conversation: Conversation, member_id: string) {
  const params = { path: { conversation_id: conversation.id, member_id } };
  const request = api.DELETE("/conversations/{conversation_id}/members/{member_id}", { params });
  return write(ok(request), () => ({
    type: "conversation.member_removed",
    data: { conversation, member_id },
  }));
}

export function setFollowing(thread: Conversation, member_id: string, on: boolean) {
  const route = "/conversations/{conversation_id}/following";
  const options = { params: at(thread.id) };
  return write(ok(on ? api.PUT(route, options) : api.DELETE(route, options)), (conversation) => ({
    type: on ? "conversation.member_added" : "conversation.member_removed",
    data: { conversation, member_id },
  }));
}

export function markRead(conversation_id: string, seq: number) {
  const request = api.PUT("/conversations/{conversation_id}/read", {
    params: at(conversation_id),
    body: { seq },
  });
  return write(ok(request), () => ({ type: "conversation.read", data: { conversation_id, seq } }));
}

export function useOpenDm() {
  const navigate = useNavigate();
  return async (member_ids: string[]) => {
    const dm = await openDm(member_ids);
    await navigate({ to: "/c/$conversationId", params: { conversationId: dm.id } });
  };
}
