/** A titled box that draws attention to its content. */
import type { ReactNode } from "react";

export function Callout(props: { leading?: ReactNode; title: string; children: ReactNode }) {
  return (
    <section
      aria-label={props.title}
      className="flex flex-col gap-2 rounded-xl border bg-sunken p-3.5"
    >
      <h3 className="flex items-center gap-2 text-sm font-semibold wrap-anywhere">
        {props.leading}
        {props.title}
      </h3>
      {props.children}
    </section>
  );
}
