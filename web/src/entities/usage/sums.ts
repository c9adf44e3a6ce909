/** Adds up token use. */
import type { DayTotal, Tokens, Usage } from "@/api";

const DAY_MS = 86_400_000;
const NOTHING = {
  tokens: { input: 0, cached: 0, output: 0, partial: false },
  cost: { estimated_usd: 0, unpriced_tokens: 0 },
};

export function totalOf({ input, output }: Tokens): number {
  return input + output;
}

/** Returns each of the last `count` days, oldest first, also those with no use. */
export function byDay({ today, daily }: Pick<Usage, "today" | "daily">, count: number): DayTotal[] {
  // An agent's owner may live where it is tomorrow already.
  const last = [today, ...daily.map(({ day }) => day)].reduce((a, b) => (a > b ? a : b));
  const length = count + (Date.parse(last) - Date.parse(today)) / DAY_MS;
  return Array.from({ length }, (_, index) => {
    const time = Date.parse(today) - (count - 1 - index) * DAY_MS;
    const day = new Date(time).toISOString().slice(0, 10);
    return daily.find((each) => each.day === day) ?? { day, ...NOTHING };
  });
}
