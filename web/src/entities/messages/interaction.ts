/**
 * The state that the parts of an open conversation share: the message being edited, the selected
 * messages, and the open dialog.
 */
import { createContext, use } from "react";
import { createStore, useStore } from "zustand";
import type { Agent, Message } from "@/api";

export type TaskDialog =
  | { kind: "newTask"; message?: Message }
  | { kind: "askInTask" }
  /** Picks an agent's active task, or with no agent, a thread's focus. */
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
