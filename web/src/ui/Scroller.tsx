/** A scrolling box that restores its scroll position on Back and reload. */
import { useLayoutEffect, useRef, type ComponentPropsWithoutRef, type RefObject } from "react";
import { readStored, writeStored } from "@/sync/storage";
import { useViewKey } from "./useViewState";

interface Props extends ComponentPropsWithoutRef<"div"> {
  /** Identifies its content, so that each view's box has a position of its own. */
  name: string;
  ref?: RefObject<HTMLDivElement | null>;
}

export function Scroller({ name, ref, ...div }: Props) {
  const own = useRef<HTMLDivElement>(null);
  const box = ref ?? own;
  const key = useViewKey(name);
  useLayoutEffect(() => (box.current ? rememberScroll(box.current, key) : undefined), [box, key]);
  return <div ref={box} {...div} />;
}

function rememberScroll(box: HTMLElement, key: string): () => void {
  const kept = readStored(sessionStorage, key) as { top: number; left: number } | undefined;
  // The content may still be loading, so the position is restored once there is room for it.
  const loading = new MutationObserver(restore);
  function restore() {
    if (!kept || box.scrollHeight - box.clientHeight < kept.top - 1) return;
    box.scrollTo(kept);
    loading.disconnect();
  }
  function note() {
    const [top, left] = [box.scrollTop, box.scrollLeft];
    writeStored(sessionStorage, key, top || left ? { top, left } : undefined);
    loading.disconnect();
  }

  if (kept) {
    loading.observe(box, { childList: true, subtree: true });
    restore();
  } else note();
  box.addEventListener("scroll", note);
  return () => {
    loading.disconnect();
    box.removeEventListener("scroll", note);
  };
}
