/** Keeps a list's scroll position steady while its rows load, grow and disappear. */
import type { ScrollPosition } from "./scrollPosition";

const END_SLACK = 24;

export class ScrollAnchor {
  /** The anchoring row's offset in the content, when last measured. */
  private top?: number;
  private scrollTop = 0;

  constructor(public position: ScrollPosition) {}

  moveTo(position: ScrollPosition): void {
    this.position = position;
    this.top = undefined;
  }

  /** Scrolls back to the saved position. Call it after the content or the view has changed. */
  hold(view: HTMLElement, endIsShown: boolean): void {
    if (this.position === "end") {
      view.scrollTop = view.scrollHeight;
    } else {
      const row = view.querySelector<HTMLElement>(`[data-seq="${this.position.seq}"]`);
      // Left alone if nothing moved, since scrolling would fight the reader's own.
      if (row && row.offsetTop !== this.top) view.scrollTop = row.offsetTop - this.position.offset;
      this.top = row?.offsetTop;
      if (endIsShown && isAtBottom(view)) this.moveTo("end");
    }
    this.scrollTop = view.scrollTop;
  }

  /** Saves the position that the reader has scrolled to. Call it after a scroll. */
  follow(view: HTMLElement, endIsShown: boolean): void {
    const moved = view.scrollTop - this.scrollTop;
    this.scrollTop = view.scrollTop;
    // The echo of our own scrolling, which can arrive after the content has grown again.
    if (moved === 0 || (moved > 0 && this.position === "end")) return;
    if (endIsShown && isAtBottom(view)) this.moveTo("end");
    else this.stay(view);
  }

  /**
   * Anchors on the first row in view, even at the bottom, so that the list stops following the end.
   */
  stay(view: HTMLElement): void {
    const [row] = rowsInView(view);
    this.position = row ? { seq: seqOf(row), offset: row.offsetTop - view.scrollTop } : "end";
    this.top = row?.offsetTop;
  }
}

/** Returns the `seq` of the newest message that the reader can see, or 0. */
export function lastSeqInView(view: HTMLElement): number {
  const row = rowsInView(view).at(-1);
  return row && getComputedStyle(view).visibility === "visible" ? seqOf(row) : 0;
}

/** It runs in every scrolled frame, so it measures few rows. */
function rowsInView(view: HTMLElement): HTMLElement[] {
  const { scrollTop, clientHeight } = view;
  const rows = [...view.querySelectorAll<HTMLElement>("[data-seq]")];
  return rows.slice(
    countWhile(rows, (row) => row.offsetTop + row.offsetHeight <= scrollTop),
    countWhile(rows, (row) => row.offsetTop < scrollTop + clientHeight),
  );
}

/** Finds by bisection how many rows at the start meet a condition, which no later one meets. */
function countWhile(rows: HTMLElement[], holds: (row: HTMLElement) => boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const row = rows[middle];
    if (row && holds(row)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function isAtBottom(view: HTMLElement): boolean {
  return view.scrollHeight - view.scrollTop - view.clientHeight < END_SLACK;
}

function seqOf(row: HTMLElement): number {
  return Number(row.dataset.seq);
}
