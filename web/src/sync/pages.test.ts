import { expect, test } from "vitest";
import { loadPages } from "./pages";

test("pages load in turn, as far as wanted and no further than there are", async () => {
  const load = (last = 0) => Promise.resolve({ items: [last + 1, last + 2], has_more: last < 4 });
  const pages = (count: number) => loadPages<{ items: number[]; has_more: boolean }>(count, load);

  expect(await pages(2)).toEqual({ items: [1, 2, 3, 4], has_more: true });
  expect(await pages(9)).toEqual({ items: [1, 2, 3, 4, 5, 6], has_more: false });
});
