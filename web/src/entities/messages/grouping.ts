/** Decides which consecutive messages share one heading. */
import type { Message } from "@/api";

const MAX_PAUSE_MS = 5 * 60_000;

type Authored = Pick<Message, "author_id" | "outsider" | "created_at" | "run_id">;

/**
 * Whether a message goes under the previous one's heading. Each run has its own heading, since the
 * heading links to its transcript. So has an outsider's message, which is not its member's words.
 */
export function sharesHeading(previous: Authored | undefined, message: Authored): boolean {
  return (
    message.author_id !== null &&
    previous?.author_id === message.author_id &&
    !previous.outsider &&
    !message.outsider &&
    previous.run_id === message.run_id &&
    Date.parse(message.created_at) - Date.parse(previous.created_at) < MAX_PAUSE_MS
  );
}
