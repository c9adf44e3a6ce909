/** Says whose words a message or a quote holds. */
import type { Message } from "@/api";
import { useHandles } from "@/entities/members/queries";

type Said = Pick<Message, "author_id" | "outsider">;

/** Whether a member wrote it, and not an outsider through their account. */
export function isWrittenBy({ author_id, outsider }: Said, memberId: string): boolean {
  return author_id === memberId && !outsider;
}

/** Returns a function that names an author in a sentence. Only a member's name has an `@`. */
export function useAuthorName() {
  const handles = useHandles();
  return ({ author_id, outsider }: Said) =>
    outsider?.name ?? (author_id ? handles([author_id]) : "");
}
