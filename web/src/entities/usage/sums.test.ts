import { expect, test } from "vitest";
import { byDay, totalOf } from "./sums";

const NONE = { input: 0, cached: 0, output: 0, partial: false };

test("days run unbroken up to today, and one partial figure makes its day partial", () => {
  const days = [
    { day: "2028-02-28", agent_id: "scout", tokens: { ...NONE, input: 10, cached: 4, output: 1 } },
    { day: "2028-03-01", agent_id: "scout", tokens: { ...NONE, input: 5, output: 2 } },
    { day: "2028-03-01", agent_id: "smith", tokens: { ...NONE, input: 1, partial: true } },
  ];

  const summed = byDay({ today: "2028-03-01", days }, 3);

  expect(summed.map(({ day, tokens }) => [day, totalOf(tokens), tokens.partial])).toEqual([
    ["2028-02-28", 11, false],
    ["2028-02-29", 0, false],
    ["2028-03-01", 8, true],
  ]);
});
