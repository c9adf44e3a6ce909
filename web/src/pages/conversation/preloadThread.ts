/** Loads a thread and its root message, so that its panel opens with no loading state. */
import { conversationQuery } from "@/entities/conversations/queries";
import { messageQuery } from "@/entities/messages/queries";
import { preload } from "@/sync/cache";

export async function preloadThread(threadId: string, meId: string): Promise<void> {
  const { root_id } = await preload(conversationQuery(threadId, meId));
  if (root_id) await preload(messageQuery(root_id));
}
