/** The lines of a unified diff, numbered as in the file before and after. */

export interface Line {
  kind: "hunk" | "added" | "removed" | "kept" | "note";
  text: string;
  /** In the file as it now is, or for a removed line, as it was. */
  number?: number;
  /** The line of today's file that a comment here is about. */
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

/** The index of the line below which a comment about this one stands. Failing that, the last. */
export function lineIndexFor(lines: Line[], currentLine: number): number {
  const found = lines.findLastIndex(
    (line) => line.number !== undefined && line.currentLine === currentLine,
  );
  return found < 0 ? lines.length - 1 : found;
}
