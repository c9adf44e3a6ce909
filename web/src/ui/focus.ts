/** Gives the keyboard's focus back when a dialog or a panel closes. */
import { useState } from "react";

/** Returns a function that refocuses what had the focus at first render, if nothing has it now. */
export function useFocusReturn(): () => void {
  const [opener] = useState(() => document.activeElement);
  return () => {
    if (opener instanceof HTMLElement && document.activeElement === document.body)
      opener.focus({ preventScroll: true });
  };
}
