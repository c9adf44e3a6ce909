import { expect, test } from "vitest";
import { contiguousPages } from "./loadedPages";

test("no page is shown beyond one that is still loading", () => {
  expect(contiguousPages([[1], undefined, [3], [4], undefined], 2)).toEqual([3, 4]);
  expect(contiguousPages([[1], [2], undefined, [4]], 2)).toEqual([1, 2]);
  expect(contiguousPages([undefined, undefined, [3]], 1)).toEqual([]);
});
