import { expect, test } from "vitest";
import { message } from "@/test-kit/samples";
import { sharesHeading } from "./grouping";

test("a heading is shared within one author, one run and a few minutes", () => {
  const first = message(1);

  expect(sharesHeading(first, message(2, { created_at: "2030-01-01T12:04:00Z" }))).toBe(true);
  expect(sharesHeading(first, message(2, { created_at: "2030-01-01T12:06:00Z" }))).toBe(false);
  expect(sharesHeading(first, message(2, { author_id: "lin" }))).toBe(false);
  expect(sharesHeading(first, message(2, { run_id: "run" }))).toBe(false);
});

test("an outsider's words never go under a member's heading, nor the member's under theirs", () => {
  const outsider = { source: "token", name: "CI", trusted: false, url: null } as const;

  expect(sharesHeading(message(1), message(2, { outsider }))).toBe(false);
  expect(sharesHeading(message(1, { outsider }), message(2))).toBe(false);
});
