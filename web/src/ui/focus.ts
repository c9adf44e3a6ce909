/** Keeps a keyboard user's place when something that covered the page goes away. */
import { useState } from "react";

/** Returns a function that focuses what had the focus at the first render, unless another has it. */
export function useFocusReturn(): () => void {
  const [opener] = useState(() => document.activeElement);
  return () => {
    if (opener instanceof HTMLElement && document.activeElement === document.body)
      opener.focus({ preventScroll: true });
  };
}
