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

interface Interaction {
  editingId?: string;
  /** Present while messages are being selected. */
  selected?: Message[];
  dialog?: MessageDialog;
}

export const createInteractionStore = () => createStore<Interaction>(() => ({}));

export const InteractionContext = createContext({
  store: createInteractionStore(),
  writable: false,
  conversationId: "",
});

export function useInteractionState<Part>(select: (interaction: Interaction) => Part): Part {
  return useStore(use(InteractionContext).store, select);
}

export function useInteraction() {
  const { store, ...rest } = use(InteractionContext);
  return { setInteraction: store.setState, ...rest };
}
