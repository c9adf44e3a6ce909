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
  const key = personalKey(useMe().id, `review.${branchId}`);
  const [all, setAll] = useState(() => (readStored(localStorage, key) ?? []) as DraftComment[]);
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

function isWritten({ text }: DraftComment): boolean {
  return text.trim() !== "";
}

function asLineComment({ file, anchor, from, to, text }: DraftComment): LineComment {
  const first_line = parseInt(from) > 0 ? parseInt(from) : anchor;
  return { file, first_line, last_line: parseInt(to) > first_line ? parseInt(to) : null, text };
}
