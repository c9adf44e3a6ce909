import { expect, test } from "vitest";
import { unbroken } from "./loadedPages";

test("no page is shown beyond one that is still loading", () => {
  expect(unbroken([[1], undefined, [3], [4], undefined], 2)).toEqual([3, 4]);
  expect(unbroken([[1], [2], undefined, [4]], 2)).toEqual([1, 2]);
  expect(unbroken([undefined, undefined, [3]], 1)).toEqual([]);
});
