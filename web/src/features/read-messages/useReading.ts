/**
 * Drives a message list: loads the pages around the reader, keeps the scroll position, and marks
 * what they see as read.
 */
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useState,
  type MouseEvent,
  type RefObject,
} from "react";
import type { Conversation } from "@/api";
import { useMarkRead } from "@/entities/conversations/useMarkRead";
import { useLinkedSeq } from "@/entities/messages/links";
import { pageOf } from "@/entities/messages/reducers";
import { useViewKey } from "@/ui/useViewState";
import { useLoadedPages } from "./loadedPages";
import { lastSeqInView, ScrollAnchor } from "./ScrollAnchor";
import { initialScrollPosition, saveScrollPosition, type ScrollPosition } from "./scrollPosition";

const pageAt = (position: ScrollPosition) =>
  position === "end" ? undefined : pageOf(position.seq);

export function useReading(conversation: Conversation, view: RefObject<HTMLElement | null>) {
  const key = useViewKey(conversation.id);
  const linked = useLinkedSeq(conversation);
  const [anchor] = useState(
    () => new ScrollAnchor(initialScrollPosition(key, conversation, linked)),
  );
  const [page, setPage] = useState(() => pageAt(anchor.position));
  const [seen, setSeen] = useState(0);
  const { messages, loaded, failure } = useLoadedPages(conversation, page);
  // Nothing shows until the first pages have all come, so the view opens in its final position.
  const [opened, setOpened] = useState(loaded);
  if (loaded && !opened) setOpened(true);
  const endIsShown = (messages.at(-1)?.seq ?? 0) >= conversation.last_seq;
  useMarkRead(conversation, seen);

  function settle(step: "hold" | "follow") {
    if (!view.current || !opened) return;
    anchor[step](view.current, endIsShown);
    saveScrollPosition(key, anchor.position);
    setPage(pageAt(anchor.position));
    // It never goes back, so scrolling through what is read renders nothing.
    const newest = lastSeqInView(view.current);
    if (newest > seen) setSeen(newest);
  }
  useLayoutChanges(view, () => settle("hold"));

  return {
    messages: opened ? messages : [],
    opened,
    failure,
    endIsShown,
    following: page === undefined,
    viewProps: {
      onScroll: () => settle("follow"),
      // Someone who expands a message reads on from there, not from its end.
      onClickCapture: ({ target, currentTarget }: MouseEvent<HTMLElement>) => {
        if ((target as Element).closest("[aria-expanded=false]")) anchor.stay(currentTarget);
      },
    },
    showLatest: () => {
      anchor.moveTo("end");
      settle("hold");
    },
  };
}

/** Calls back before the paint that follows a render or a resize. */
function useLayoutChanges(view: RefObject<HTMLElement | null>, onChange: () => void) {
  const changed = useEffectEvent(onChange);
  useLayoutEffect(() => changed());
  useEffect(() => {
    const observer = new ResizeObserver(() => changed());
    for (const box of [view.current, view.current?.firstElementChild])
      if (box) observer.observe(box);
    return () => observer.disconnect();
  }, [view]);
}
