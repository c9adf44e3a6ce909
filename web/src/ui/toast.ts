/** Shows a short message for a few seconds, for what has no place of its own on the screen. */
import { create } from "zustand";

const SHOWN_MS = 6_000;

export const useToast = create<{ text?: string }>(() => ({}));

let timer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string): void {
  useToast.setState({ text });
  clearTimeout(timer);
  timer = setTimeout(() => useToast.setState({ text: undefined }), SHOWN_MS);
}
