/** The changes to one file, as a highlighted unified diff. */
import clsx from "clsx";
import type { FileChange } from "@/api";
import { LineCounts } from "./LineCounts";
import { useText } from "./strings";

const LINE_COLOURS: Record<string, string> = {
  "+": "bg-good-wash text-good",
  "-": "bg-bad-wash text-bad",
  "@": "text-faint",
};

export function Diff({ change: { path, diff } }: { change: FileChange }) {
  const t = useText();
  const lines = diff.trimEnd().split("\n");
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return (
    <figure
      aria-label={t("changesTo", { path })}
      className="overflow-hidden rounded-lg border bg-sunken font-mono text-xs/5"
    >
      <figcaption className="flex gap-2 border-b px-3 py-1.5">
        <span className="min-w-0 grow wrap-anywhere">{path}</span>
        <LineCounts additions={count("+")} deletions={count("-")} />
      </figcaption>
      <pre className="py-1 wrap-anywhere whitespace-pre-wrap">
        {lines.map((line, index) => (
          <span
            key={index}
            className={clsx("block min-h-5 ps-6 pe-3 -indent-3", LINE_COLOURS[line.charAt(0)])}
          >
            {line}
          </span>
        ))}
      </pre>
    </figure>
  );
}
