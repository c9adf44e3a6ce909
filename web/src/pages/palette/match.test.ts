import { expect, test } from "vitest";
import { filterGroups } from "./match";

const group = (title: string, ...labels: string[]) => ({
  title,
  choices: labels.map((label) => ({ id: label, leading: null, label, detail: title })),
});
const GROUPS = [
  group("tasks", "Mend the inbox", "Inbox zero", "导入数据"),
  group("pages", "Inbox"),
];
const found = (typed: string) =>
  filterGroups(GROUPS, typed).flatMap(({ choices }) => choices.map(({ label }) => label));

test("the closest label comes first, whatever its group", () => {
  expect(found("ＩＮＢＯＸ")).toEqual(["Inbox", "Inbox zero", "Mend the inbox"]);
  expect(found(" ")).toEqual(["Mend the inbox", "Inbox zero", "导入数据", "Inbox"]);
});

test("every word must occur, in the label or beside it", () => {
  expect(found("tasks zero")).toEqual(["Inbox zero"]);
  expect(found("数据")).toEqual(["导入数据"]);
  expect(found("pages zero")).toEqual([]);
});
