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

/**
 * Lets a pressed button or link take the focus, so that it can be given back. Safari gives it only
 * to one that has a `tabindex`.
 */
export function allowFocusOnPress({ target }: PointerEvent): void {
  const control = (target as Element).closest("button, a[href]");
  if (control && !control.hasAttribute("tabindex")) control.setAttribute("tabindex", "0");
}
