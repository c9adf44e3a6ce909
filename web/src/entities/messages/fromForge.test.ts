import { expect, test } from "vitest";
import type { Entry, Outsider } from "@/api";
import { message } from "@/test-kit/samples";
import { outsiderOf } from "./fromForge";

const outsider: Outsider = { source: "forge", name: "mallory", trusted: false, url: null };
const unauthored = (action: Entry["action"]) =>
  message(1, { outsider, author_id: null, entry: { action } as Entry });

test("a withheld text is its writer's, though it has no author", () => {
  expect(outsiderOf(unauthored("forge_commented"))).toBe(outsider);
});

test("the note of a failed check is Ally's", () => {
  expect(outsiderOf(unauthored("pull_check_failed"))).toBeNull();
});

test("an imported brief is its writer's", () => {
  expect(outsiderOf({ ...unauthored("created"), author_id: "lin" })).toBe(outsider);
});
