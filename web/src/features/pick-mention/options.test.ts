import { expect, test } from "vitest";
import type { Member } from "@/api";
import { optionsFor } from "./options";

const found = [
  ["al", "person", false],
  ["alan", "person", true],
  ["ally", "agent", true],
].map(([handle, kind, present]) => ({
  member: { handle, kind, display_name: handle } as Member,
  present: present === true,
}));

test.each([
  ["", true, ["ally", "alan", "al", "all", "online"]],
  ["", false, ["ally", "alan", "al"]],
  ["AL", true, ["al", "ally", "alan", "all"]],
  ["all", true, ["all", "ally"]],
  ["x", true, []],
])("after @%s, with broadcasts: %s", (typed, broadcasts, handles) => {
  expect(optionsFor(typed, found, broadcasts).map(({ handle }) => handle)).toEqual(handles);
});
