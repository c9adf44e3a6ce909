/**
 * A block of code with a copy button. It shows at once, and is highlighted when the highlighter has
 * loaded.
 */
import clsx from "clsx";
import { useEffect, useMemo, useState } from "react";
import { CopyButton } from "./CopyButton";

type Highlighter = typeof import("./highlight");

// Highlighting more than this would stall the page.
const MAX_HIGHLIGHTED_LENGTH = 30_000;

let loaded: Highlighter | undefined;

interface Props {
  code: string;
  language?: string;
  /** Whether long lines wrap, so that no part of the text is out of sight. */
  wrap?: boolean;
  /** Whether it scrolls within a limited height, so that what follows stays near. */
  capped?: boolean;
}

export function Code({ code, language, wrap, capped }: Props) {
  const wanted = code.length <= MAX_HIGHLIGHTED_LENGTH ? language : undefined;
  const highlighter = useHighlighter(wanted !== undefined);
  const content = useMemo(
    () => (highlighter && wanted ? highlighter.highlight(code, wanted) : code),
    [highlighter, code, wanted],
  );
  return (
    <figure className="flex min-w-0 items-start rounded-lg border bg-sunken">
      <pre
        tabIndex={wrap && !capped ? undefined : 0}
        className={clsx(
          "min-w-0 grow self-center overflow-x-auto rounded-lg py-2 ps-3 font-mono text-xs/5",
          wrap && "wrap-anywhere whitespace-pre-wrap",
          // It ends halfway through a line, which shows that more lie below.
          capped && "max-h-94.5",
        )}
      >
        <code>{content}</code>
      </pre>
      <CopyButton text={code} className="m-0.5" />
    </figure>
  );
}

export function useHighlighter(wanted: boolean): Highlighter | undefined {
  const [highlighter, setHighlighter] = useState(loaded);
  useEffect(() => {
    if (!wanted || highlighter) return;
    import("./highlight").then(
      (module) => setHighlighter((loaded = module)),
      (error: unknown) => console.warn("Code stays plain.", error),
    );
  }, [wanted, highlighter]);
  return highlighter;
}
