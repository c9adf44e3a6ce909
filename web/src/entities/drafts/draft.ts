/**
 * Stores the message that a person is writing in each conversation. A draft survives leaving the
 * conversation, and a reload.
 */
import { create } from "zustand";
import type { Attachment } from "@/api";
import { uploadFile, useSizeCheck } from "@/entities/files/upload";
import { useMe } from "@/entities/members/queries";
import type { TaskRoute } from "@/entities/messages/outbox";
import { useErrorText } from "@/i18n/errors";
import { personalKey, readStored, writeStored } from "@/sync/storage";
import { useText } from "./strings";

const MAX_FILES = 20;

export interface Draft {
  text: string;
  attachments: Attachment[];
  uploading: File[];
  askAgentIds: string[];
  via?: TaskRoute;
  refersToId?: string;
  /** Why a file was not attached. */
  problem?: string;
}

export const EMPTY_DRAFT: Draft = {
  text: "",
  attachments: [],
  uploading: [],
  askAgentIds: [],
  via: undefined,
  refersToId: undefined,
  problem: undefined,
};

// Outside any component, so that an upload ends in its draft wherever the person has gone.
const useDrafts = create<Partial<Record<string, Draft>>>(() => ({}));

export function useDraft(conversationId: string) {
  const key = useDraftKey(conversationId);
  const draft = useDrafts((drafts) => drafts[key]) ?? current(key);
  const change = (to: Partial<Draft> | ((now: Draft) => Partial<Draft>)) =>
    update(key, typeof to === "function" ? to : () => to);
  return [draft, change] as const;
}

/** Adds `more` to a draft's text on a new line, keeping what is there. */
export function appendText(text: string, more: string): string {
  return !text.trim() || text === more ? more : `${text.trimEnd()}\n${more}`;
}

/** Returns the function that uploads files into a conversation's draft. */
export function useAttach(conversationId: string) {
  const t = useText();
  const describeError = useErrorText();
  const key = useDraftKey(conversationId);
  const checkSize = useSizeCheck();
  const setProblem = (problem?: string) => update(key, () => ({ problem }));

  return (files: Iterable<File>) => {
    setProblem(undefined);
    for (const file of files) {
      const { name } = file;
      const tooLarge = checkSize(file);
      const { attachments, uploading } = current(key);
      if (tooLarge) setProblem(tooLarge);
      else if (attachments.length + uploading.length >= MAX_FILES)
        setProblem(t("tooManyFiles", { limit: MAX_FILES }));
      else
        upload(key, file).catch((error: unknown) =>
          setProblem(t("uploadFailed", { name, why: describeError(error) })),
        );
    }
  };
}

async function upload(key: string, file: File): Promise<void> {
  update(key, ({ uploading }) => ({ uploading: [...uploading, file] }));
  try {
    const attachment = await uploadFile(file);
    update(key, ({ attachments }) => ({ attachments: [...attachments, attachment] }));
  } finally {
    update(key, ({ uploading }) => ({ uploading: uploading.filter((other) => other !== file) }));
  }
}

function useDraftKey(conversationId: string): string {
  return personalKey(useMe().id, `draft.${conversationId}`);
}

function current(key: string): Draft {
  return (
    useDrafts.getState()[key] ?? {
      ...EMPTY_DRAFT,
      ...(readStored(localStorage, key) as Partial<Draft>),
    }
  );
}

function update(key: string, change: (draft: Draft) => Partial<Draft>): void {
  const draft = { ...current(key), ...change(current(key)) };
  const { text, attachments, askAgentIds, via, refersToId } = draft;
  const isEmpty = !text && !via && !refersToId && attachments.length + askAgentIds.length === 0;
  useDrafts.setState({ [key]: draft });
  writeStored(
    localStorage,
    key,
    isEmpty ? undefined : { text, attachments, askAgentIds, via, refersToId },
  );
}
