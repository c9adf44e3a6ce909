/** A link in someone's text. One to a view of this app opens in place, and others in a new tab. */
import { useRouter } from "@tanstack/react-router";
import type { ComponentProps, MouseEvent } from "react";

const VIEW = /^\/(c|t|m|task|board|schedules|hooks|projects|usage)([/?]|$)/;

export function TextLink({ href = "", title, children }: ComponentProps<"a">) {
  // Text can be rendered with no router around it.
  const router = useRouter({ warn: false });
  function open(event: MouseEvent<HTMLAnchorElement>) {
    const { origin, pathname, search } = event.currentTarget;
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (elsewhere || origin !== location.origin || !VIEW.test(pathname)) return;
    event.preventDefault();
    router.history.push(pathname + search);
  }
  return (
    <a href={href} title={title} target="_blank" rel="noreferrer" onClick={open}>
      {children}
    </a>
  );
}
