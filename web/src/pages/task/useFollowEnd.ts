/** Keeps a view at its end while its content grows, once the reader has gone there. */
import { useEffect, useRef } from "react";

const SLACK = 24;

export function useFollowEnd() {
  const view = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(false);
  useEffect(() => {
    const box = view.current;
    if (!box || !content.current) return;
    let top = 0;
    const onScroll = () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < SLACK;
      following.current = atEnd || (following.current && box.scrollTop >= top);
      top = box.scrollTop;
    };
    const growth = new ResizeObserver(() => {
      if (following.current) box.scrollTo(0, box.scrollHeight);
    });
    growth.observe(content.current);
    growth.observe(box);
    box.addEventListener("scroll", onScroll);
    return () => {
      growth.disconnect();
      box.removeEventListener("scroll", onScroll);
    };
  }, []);
  function showEnd() {
    following.current = true;
    view.current?.scrollTo(0, view.current.scrollHeight);
  }
  return { view, content, showEnd };
}
