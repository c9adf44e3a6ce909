import { expect, test } from "vitest";
import { byDay, totalOf } from "./sums";

function used(day: string, input: number) {
  const tokens = { input, cached: 0, output: 1, partial: false };
  return { day, tokens, cost: { estimated_usd: null, unpriced_tokens: input + 1 } };
}

function totals(daily: ReturnType<typeof used>[]) {
  return byDay({ today: "2028-03-01", daily }, 3).map(({ day, tokens }) => [day, totalOf(tokens)]);
}

test("days run unbroken up to today", () => {
  expect(totals([used("2028-02-28", 10), used("2028-03-01", 7)])).toEqual([
    ["2028-02-28", 11],
    ["2028-02-29", 0],
    ["2028-03-01", 8],
  ]);
});

test("a day that has begun only for an agent's owner is not left out", () => {
  expect(totals([used("2028-03-02", 4)]).at(-1)).toEqual(["2028-03-02", 5]);
});
