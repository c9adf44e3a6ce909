/** A text area that grows with its text. */
import type { ComponentProps, KeyboardEvent } from "react";
import { isTouchScreen } from "./device";

export function TextBox(props: ComponentProps<"textarea"> & { value: string }) {
  return (
    // An unseen copy of the text gives the box its height, with no measuring.
    <div className="relative min-w-0 grow text-body *:py-1 pointer-coarse:text-lg pointer-coarse:*:py-2.5">
      <div
        aria-hidden
        className="invisible max-h-[35dvh] h-control overflow-hidden wrap-anywhere whitespace-pre-wrap"
      >
        {props.value}{" "}
      </div>
      <textarea
        className="absolute inset-0 size-full resize-none outline-none placeholder:truncate"
        {...props}
      />
    </div>
  );
}

/**
 * Whether a key press sends the text. A touch keyboard has no Shift+Enter, so there Enter breaks
 * the line.
 */
export function isSendKey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return key === "Enter" && (ctrlKey || metaKey || !(shiftKey || isTouchScreen()));
}
