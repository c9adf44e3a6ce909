import { expect, test } from "vitest";
import { startOfDay } from "./days";
import { splitAtMatches } from "./matches";
import { readSearchParams } from "./params";

const marked = (text: string, query: string) =>
  splitAtMatches(text, query)
    .map((piece, index) => (index % 2 ? `[${piece}]` : piece))
    .join("");

test("a long text is cut around its first match", () => {
  expect(marked(`${"x ".repeat(500)}needle${" y".repeat(500)}`, "needle")).toMatch(
    /^…(x ){30}\[needle\]( y)+…$/,
  );
});

test("a day begins at the reader's midnight, also when the clocks change", () => {
  expect(startOfDay("2030-03-01", "Asia/Shanghai")).toBe("2030-02-28T16:00:00.000Z");
  expect(startOfDay("2030-03-10", "America/New_York")).toBe("2030-03-10T05:00:00.000Z");
  expect(startOfDay("2030-03-10", "America/New_York", 1)).toBe("2030-03-11T04:00:00.000Z");
  expect(startOfDay("2030-03-01", "UTC")).toBe("2030-03-01T00:00:00.000Z");
});

test("an address written by hand gives what can be used of it", () => {
  expect(readSearchParams({ q: 404, in: {}, since: "2030-13-45", until: "2030-01-31" })).toEqual({
    q: "404",
    until: "2030-01-31",
  });
});
