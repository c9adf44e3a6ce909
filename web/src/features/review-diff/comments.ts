/** Stores the line comments of a review that is still being written. They survive a reload. */
import { useState } from "react";
import type { LineComment } from "@/api";
import { newClientId } from "@/api/clientId";
import { useMe } from "@/entities/members/queries";
import { personalKey, readStored, writeStored } from "@/sync/storage";

export interface DraftComment {
  id: string;
  file: string;
  /**
   * The line that the comment is shown below. It does not change while `from` and `to` are edited.
   */
  anchor: number;
  from: string;
  to: string;
  text: string;
}

export type Comments = ReturnType<typeof useComments>;

export function useComments(branchId: string) {
  const key = keyOf(useMe().id, branchId);
  const [all, setAll] = useState(() => draftsAt(key));
  const [newestId, setNewestId] = useState<string>();

  function save(comments: DraftComment[]) {
    const written = comments.filter(isWritten);
    writeStored(localStorage, key, written.length ? written : undefined);
    setAll(comments);
  }

  return {
    all,
    newestId,
    ready: all.filter(isWritten).map(asLineComment),
    add: (file: string, anchor: number) => {
      const id = newClientId();
      setNewestId(id);
      // An empty one makes way, so that a stray tap leaves nothing behind.
      save([
        ...all.filter(isWritten),
        { id, file, anchor, from: String(anchor), to: "", text: "" },
      ]);
    },
    change: (changed: DraftComment) =>
      save(all.map((each) => (each.id === changed.id ? changed : each))),
    remove: (id: string) => save(all.filter((each) => each.id !== id)),
    clear: () => save([]),
  };
}

/** The comments that a person has written on these branches, for a review that is sent elsewhere. */
export function storedComments(meId: string, branches: { id: string }[]): LineComment[] {
  return branches.flatMap(({ id }) => draftsAt(keyOf(meId, id))).map(asLineComment);
}

export function clearStoredComments(meId: string, branches: { id: string }[]): void {
  for (const { id } of branches) writeStored(localStorage, keyOf(meId, id), undefined);
}

function keyOf(meId: string, branchId: string): string {
  return personalKey(meId, `review.${branchId}`);
}

function draftsAt(key: string): DraftComment[] {
  return (readStored(localStorage, key) ?? []) as DraftComment[];
}

function isWritten({ text }: DraftComment): boolean {
  return text.trim() !== "";
}

function asLineComment({ file, anchor, from, to, text }: DraftComment): LineComment {
  const first_line = parseInt(from) > 0 ? parseInt(from) : anchor;
  return { file, first_line, last_line: parseInt(to) > first_line ? parseInt(to) : null, text };
}
