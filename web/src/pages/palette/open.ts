/** Whether the command palette is open, and the keys that open it. */
import { useEffect } from "react";
import { create } from "zustand";
import { setDrawerOpen } from "@/ui/drawer";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const SHORTCUT = IS_APPLE ? "⌘K" : "Ctrl K";

export const usePalette = create(() => ({ open: false }));

export function setPaletteOpen(open: boolean): void {
  setDrawerOpen(false);
  usePalette.setState({ open });
}

/**
 * Toggles the palette on ⌘K or Ctrl+K. `load` fetches its code as soon as the modifier is down, so
 * that it is ready for what is typed next.
 */
export function usePaletteShortcut(load: () => Promise<unknown>): void {
  useEffect(() => {
    function toggle(event: KeyboardEvent) {
      if (event.key === (IS_APPLE ? "Meta" : "Control")) load().catch(console.warn);
      // On a Mac, Control+K deletes to the end of the line.
      if (event.key !== "k" || !(IS_APPLE ? event.metaKey : event.ctrlKey)) return;
      event.preventDefault();
      setPaletteOpen(!usePalette.getState().open);
    }
    addEventListener("keydown", toggle);
    return () => removeEventListener("keydown", toggle);
  }, [load]);
}
