/** Loads only a few pages of messages around the reader, however long the conversation is. */
import { useQueries } from "@tanstack/react-query";
import type { Conversation } from "@/api";
import { pageQuery } from "@/entities/messages/queries";
import { pageOf } from "@/entities/messages/reducers";

const PAGES_AROUND = 2;

/** Returns the messages around `page`, the one being read. Without it, those at the end. */
export function useLoadedPages(conversation: Conversation, page?: number) {
  const center = page ?? pageOf(conversation.last_seq);
  const first = Math.max(center - PAGES_AROUND, 0);
  // The page of the next message too, so that it has somewhere to arrive.
  const last = Math.min(center + PAGES_AROUND, pageOf(conversation.last_seq + 1));
  const results = useQueries({
    queries: Array.from({ length: last - first + 1 }, (_, offset) =>
      pageQuery({ conversationId: conversation.id, index: first + offset }),
    ),
  });
  return {
    messages: contiguousPages(
      results.map(({ data }) => data),
      center - first,
    ),
    loaded: results.every(({ isPending }) => !isPending),
    failure: results.find(({ isError, data }) => isError && !data),
  };
}

/**
 * Joins the loaded pages that adjoin the one at `center`, or failing that, the nearest before it.
 */
export function contiguousPages<Item>(pages: (Item[] | undefined)[], center: number): Item[] {
  let from = center;
  while (from > 0 && !pages[from]) from--;
  let to = from;
  while (pages[from - 1]) from--;
  while (pages[to]) to++;
  return pages.slice(from, to).flatMap((page) => page ?? []);
}
