/** Parses a unified diff into numbered lines. */

export interface Line {
  kind: "hunk" | "added" | "removed" | "kept" | "note";
  text: string;
  /** Its number in the new file, or for a removed line, in the old one. */
  number?: number;
  /** The number of the line in the new file that a comment here refers to. */
  currentLine: number;
}

const KINDS: Partial<Record<string, Line["kind"]>> = { "+": "added", "-": "removed", "\\": "note" };

export function linesOf(diff: string): Line[] {
  let [before, after] = [1, 1];
  return (diff ? diff.replace(/\n$/, "").split("\n") : []).map((line): Line => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    const kind = hunk ? "hunk" : (KINDS[line.charAt(0)] ?? "kept");
    const currentLine = Math.max(after, 1);
    if (kind === "hunk" || kind === "note") return { kind, text: line, currentLine };
    const number = kind === "removed" ? before : after;
    if (kind !== "added") before++;
    if (kind !== "removed") after++;
    return { kind, text: line.slice(1).replace(/\r$/, ""), number, currentLine };
  });
}

/**
 * Returns the index of the line below which a comment on `currentLine` is shown. If the diff has no
 * such line, it is the last.
 */
export function lineIndexFor(lines: Line[], currentLine: number): number {
  const found = lines.findLastIndex(
    (line) => line.number !== undefined && line.currentLine === currentLine,
  );
  return found < 0 ? lines.length - 1 : found;
}
