import { expect, test } from "vitest";
import { findExcerpt } from "./excerpt";

test.each([
  ["Ship on Friday", " on Fri", "on Fri"],
  ["Ship **on** `Friday`, not today", "on Friday", "**on** `Friday`"],
  ["- 周五\n- 发布\n- 备份", "周五\n发布", "周五\n- 发布"],
  ["Ship on Friday", "Monday", undefined],
  ["Ship on Friday", " ", undefined],
])("in %j, the selection %j is the excerpt %j", (source, selected, excerpt) => {
  expect(findExcerpt(source, selected)).toBe(excerpt);
});
