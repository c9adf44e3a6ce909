/** Loads messages: one by its id, a page of a conversation, or the quotes of a message. */
import { api, items, ok } from "@/api";
import { liveQuery } from "@/sync/live";
import { applyToMessage, applyToPage, PAGE_SIZE, pageOf, type PageRef } from "./reducers";

export function loadMessage(message_id: string) {
  return ok(api.GET("/messages/{message_id}", { params: { path: { message_id } } }));
}

export function messageQuery(message_id: string) {
  return liveQuery({
    queryKey: ["message", message_id],
    load: () => loadMessage(message_id),
    apply: applyToMessage,
  });
}

export function pageQuery(page: PageRef) {
  const params = {
    path: { conversation_id: page.conversationId },
    query: { after: page.index * PAGE_SIZE, limit: PAGE_SIZE },
  };
  return liveQuery({
    queryKey: ["messages", page.conversationId, page.index],
    load: async () => {
      const messages = await items(
        api.GET("/conversations/{conversation_id}/messages", { params }),
      );
      return messages.filter(({ seq }) => pageOf(seq) === page.index);
    },
    apply: (messages, frame) => applyToPage(messages, frame, page),
  });
}

export function quotesQuery(message_id: string) {
  return liveQuery({
    queryKey: ["quotes", message_id],
    load: () => ok(api.GET("/messages/{message_id}/quotes", { params: { path: { message_id } } })),
    outdatedBy: (frame) =>
      frame.type === "message.updated"
        ? frame.data.kind === "owner_quote"
        : frame.type === "message.created" &&
          frame.data.quoted.some((quoted) => quoted.message_id === message_id),
    transient: true,
  });
}
