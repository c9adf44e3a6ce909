/** What a person is doing to the messages of one open conversation. */
import { createContext, use } from "react";
import { createStore, useStore } from "zustand";
import type { Agent, Message } from "@/api";

export type TaskDialog =
  | { kind: "newTask"; message?: Message }
  | { kind: "askInTask" }
  /** With no agent, it sets a thread's focus. */
  | { kind: "target"; agent?: Agent };

export type MessageDialog =
  | TaskDialog
  | { kind: "delete" | "delivery" | "quotes" | "grant"; message: Message }
  | { kind: "share"; messages: Message[]; excerpt?: string };

interface Acting {
  editingId?: string;
  /** Present while messages are being selected. */
  selected?: Message[];
  dialog?: MessageDialog;
}

export const createActing = () => createStore<Acting>(() => ({}));

export const ActingContext = createContext({
  store: createActing(),
  writable: false,
  conversationId: "",
});

export function useActing<Part>(select: (acting: Acting) => Part): Part {
  return useStore(use(ActingContext).store, select);
}

export function useAct() {
  const { store, ...rest } = use(ActingContext);
  return { act: store.setState, ...rest };
}
