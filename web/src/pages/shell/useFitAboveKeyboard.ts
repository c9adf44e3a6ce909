/** Keeps the app above an on-screen keyboard, which Safari lays over the page. */
import { useEffect } from "react";

export function useFitAboveKeyboard(): void {
  useEffect(() => {
    const view = visualViewport;
    if (!view) return;
    const fit = () => {
      const { style, clientHeight } = document.documentElement;
      // Zooming in shrinks the view too.
      if (view.scale === 1 && view.height < clientHeight - 1) {
        style.setProperty("--room", `${view.height}px`);
        scrollTo(0, 0);
      } else style.removeProperty("--room");
    };
    view.addEventListener("resize", fit);
    return () => view.removeEventListener("resize", fit);
  }, []);
}
