/** Detects touch screens and input methods. */

/** Whether a finger is the main pointer, so that the keyboard is probably on the screen. */
export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** Whether a key belongs to an input method, such as the Enter that confirms pinyin. */
export function isComposing(event: KeyboardEvent): boolean {
  // Safari ends the composition before it sends that Enter, and only the key code tells.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}
