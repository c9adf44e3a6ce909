/** Links to other sites. They open in a new tab, and lead only to web addresses. */
import type { ComponentProps, ReactNode } from "react";
import { Anchor } from "./Button";

export const isWebAddress = (url: string) => /^https?:\/\//i.test(url);

export function OutsideButtonLink(props: ComponentProps<typeof Anchor> & { href: string }) {
  return isWebAddress(props.href) && <Anchor target="_blank" rel="noreferrer" {...props} />;
}

export function OutsideLink({ url, children }: { url?: string | null; children: ReactNode }) {
  if (!url || !isWebAddress(url)) return <span className="min-w-0">{children}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer" className="reach min-w-0 link">
      {children}
    </a>
  );
}
