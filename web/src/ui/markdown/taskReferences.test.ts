import { expect, test } from "vitest";
import { TASK_REFERENCE } from "./taskReferences";

test.each([
  ["See #general/7.", ["#general/7"]],
  ["见#研发/12的进展", ["#研发/12"]],
  ["(#a-b/1, #c_d/2)", ["#a-b/1", "#c_d/2"]],
  ["example.com/#docs/7 page#part/7", null],
  ["#general/0 #general/7b #general/7/8 #general", null],
])("the tasks that %s names", (text, names) => {
  expect(text.match(TASK_REFERENCE)).toEqual(names);
});
