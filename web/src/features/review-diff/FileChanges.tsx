/** One file of a branch's diff. Pressing a line opens a comment below it. */
import clsx from "clsx";
import { ChevronRight, MessageSquarePlus } from "lucide-react";
import { Fragment, memo, useMemo, useState, type MouseEvent } from "react";
import { flushSync } from "react-dom";
import type { FileDiff } from "@/api";
import { IconButton } from "@/ui/Button";
import { useHighlighter } from "@/ui/Code";
import { LineCounts } from "@/ui/LineCounts";
import { revealHidden } from "@/ui/revealHidden";
import { CommentBox } from "./CommentBox";
import type { Comments } from "./comments";
import { lineIndexFor, linesOf, type Line } from "./lines";
import { useText } from "./strings";

// A longer line is generated, and highlighting it could stall the page.
const MAX_HIGHLIGHTED_LENGTH = 500;

const LINE_COLOURS: Partial<Record<Line["kind"], string>> = {
  added: "bg-good-wash",
  removed: "bg-bad-wash",
};
const SIGNS: Partial<Record<Line["kind"], string>> = { added: "+", removed: "−" };

interface Props {
  file: FileDiff;
  startsOpen: boolean;
  /** The review's comments. Absent where the reader cannot write. */
  comments?: Comments;
}

export function FileChanges({ file, startsOpen, comments }: Props) {
  const t = useText();
  const lines = useMemo(() => linesOf(file.diff), [file.diff]);
  const [open, setOpen] = useState(
    startsOpen || comments?.all.some((each) => each.file === file.path),
  );
  const firstChanged = lines.find(({ kind }) => kind in SIGNS)?.currentLine ?? 1;

  function toggle({ currentTarget }: MouseEvent) {
    flushSync(() => setOpen(!open));
    // Collapsed from far down, the file would otherwise scroll out of view.
    currentTarget.scrollIntoView({ block: "nearest" });
  }

  return (
    <section aria-label={file.path} className="overflow-clip rounded-lg border bg-sunken">
      <div className="sticky top-0 z-10 -mb-px flex border-b bg-sunken p-0.5">
        <button
          type="button"
          aria-expanded={open}
          onClick={toggle}
          className="flex h-control min-w-0 grow items-center gap-2 rounded-md px-2 text-start font-mono text-xs"
        >
          <ChevronRight className={clsx("text-faint transition-transform", open && "rotate-90")} />
          <span className="min-w-0 grow font-medium wrap-anywhere">
            {revealHidden(file.old_path ? `${file.old_path} → ${file.path}` : file.path)}
          </span>
          {file.additions + file.deletions > 0 && <LineCounts {...file} />}
        </button>
        {comments && (
          <IconButton
            icon={MessageSquarePlus}
            label={t("commentOnFile", file)}
            onClick={() => {
              setOpen(true);
              comments.add(file.path, firstChanged);
            }}
          />
        )}
      </div>
      {open && <Lines file={file} lines={lines} comments={comments} />}
    </section>
  );
}

function Lines({ file, lines, comments }: Omit<Props, "startsOpen"> & { lines: Line[] }) {
  const t = useText();
  const language = /[^./]*$/.exec(file.path)?.[0].toLowerCase() ?? "";
  const own = comments?.all.filter((each) => each.file === file.path) ?? [];
  const indexes = own.map(({ anchor }) => lineIndexFor(lines, anchor));
  const boxesAt = (index: number) =>
    own.map(
      (comment, at) =>
        comments &&
        indexes[at] === index && <CommentBox key={comment.id} {...{ comment, comments }} />,
    );

  // One listener serves all lines. The keyboard's way to a comment is the button in the heading.
  function commentOnLine({ target }: MouseEvent) {
    const currentLine = (target as Element).closest<HTMLElement>("[data-about]")?.dataset.about;
    if (currentLine && getSelection()?.isCollapsed !== false)
      comments?.add(file.path, Number(currentLine));
  }

  return (
    <div
      onClick={commentOnLine}
      className={clsx(
        "font-mono text-xs/5",
        comments && "*:data-about:cursor-pointer *:data-about:hover:brightness-96",
      )}
    >
      {lines.map((line, index) => (
        <Fragment key={index}>
          <LineRow line={line} language={language} />
          {boxesAt(index)}
        </Fragment>
      ))}
      {(file.truncated || lines.length === 0) && (
        <p className="px-3 py-2 font-sans text-sm text-faint">
          {t(file.binary ? "binary" : file.truncated ? "truncated" : "sameText")}
        </p>
      )}
      {lines.length === 0 && boxesAt(-1)}
    </div>
  );
}

const LineRow = memo(function LineRow({ line, language }: { line: Line; language: string }) {
  const { kind, number, currentLine } = line;
  const text = revealHidden(line.text);
  const highlighter = useHighlighter(true);
  if (number === undefined)
    return <div className="bg-hover px-3 py-1 wrap-anywhere text-faint">{text}</div>;
  return (
    <div
      data-about={currentLine}
      className={clsx("flex pointer-coarse:py-0.5", LINE_COLOURS[kind] ?? "bg-surface")}
    >
      <span className="w-9 shrink-0 text-end text-faint select-none sm:w-12">{number}</span>
      <span className="w-5 shrink-0 text-center text-faint select-none">{SIGNS[kind]}</span>
      <pre className="min-w-0 grow pe-2 wrap-anywhere whitespace-pre-wrap [tab-size:4]">
        {highlighter && text.length <= MAX_HIGHLIGHTED_LENGTH
          ? highlighter.highlight(text, language)
          : text}
      </pre>
    </div>
  );
});
