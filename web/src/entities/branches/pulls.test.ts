import { expect, test } from "vitest";
import type { Branch, ForgeCheck } from "@/api";
import { task } from "@/test-kit/samples";
import { byUrgency, followsForge, nextPush } from "./pulls";

const url = "https://forge.test/pull/1";
const gone = { code: "pull_gone", message: "" };
const outage = { code: "forge_unreachable", message: "" };

test.each([
  ["was never pushed", { pushed: false, url: null, pull: null }, "first"],
  ["is held up before its first push", { pushed: false, url: null, pull: {} }, "first"],
  ["has a pull request on no known forge", { pushed: true, url, pull: null }, undefined],
  ["is all in its pull request", { pushed: true, url, pull: { state: "open" } }, undefined],
  ["met an outage", { pushed: true, url, pull: { state: "open", problem: outage } }, undefined],
  ["has new work", { pushed: false, url, pull: { state: "open" } }, "more"],
  ["had its pull request closed", { pushed: true, url, pull: { state: "closed" } }, "again"],
  ["was merged too early", { pushed: false, url, pull: { state: "merged" } }, "again"],
  ["lost its pull request", { pushed: true, url, pull: { state: "open", problem: gone } }, "again"],
  ["got no pull request", { pushed: true, url: null, pull: { state: null } }, "again"],
])("the next push of a branch that %s", (_, branch, expected) => {
  expect(nextPush(branch as Branch)).toBe(expected);
});

test("failed checks come first, and passed ones last", () => {
  const checks = ["passed", "running", "failed"].map((state) => ({ state }) as ForgeCheck);

  expect(byUrgency(checks).map(({ state }) => state)).toEqual(["failed", "running", "passed"]);
});

test("texts are released by whoever imported the task, until it has a pull request", () => {
  const imported = task(1, { creator_id: "lin" });
  const omars = [{ owner_id: "omar", pull: {} } as Branch];

  expect(followsForge(imported, [], "lin")).toBe(true);
  expect(followsForge(imported, [], "omar")).toBe(false);
  expect(followsForge(imported, omars, "lin")).toBe(false);
  expect(followsForge(imported, omars, "omar")).toBe(true);
});
