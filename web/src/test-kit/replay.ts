/** Tests a reducer as the cache may run it: over frames that a load has partly seen already. */
import { expect } from "vitest";
import type { Frame } from "@/api";
import type { Reducer } from "@/sync/live";

/** Applies frames, and checks that a load at any point, overtaken by any of them, ends the same. */
export function replay<State>(reducer: Reducer<State>, start: State, frames: Frame[]): State {
  const fold = (state: State, some: Frame[]) =>
    some.reduce((old, next) => reducer(old, next), state);
  const end = fold(start, frames);
  for (let loadedAt = 0; loadedAt <= frames.length; loadedAt++) {
    const loaded = fold(start, frames.slice(0, loadedAt));
    for (let replayFrom = 0; replayFrom <= loadedAt; replayFrom++) {
      expect(fold(loaded, frames.slice(replayFrom))).toEqual(end);
    }
  }
  return end;
}
