/** Adds up token use. */
import type { Tokens, Usage } from "@/api";

const DAY_MS = 86_400_000;

export interface Day {
  day: string;
  tokens: Tokens;
}

export function totalOf({ input, output }: Tokens): number {
  return input + output;
}

/** Returns the total of all agents for each of the last `count` days, oldest first. */
export function byDay({ today, days }: Pick<Usage, "today" | "days">, count: number): Day[] {
  return Array.from({ length: count }, (_, index) => {
    const time = Date.parse(today) - (count - 1 - index) * DAY_MS;
    const day = new Date(time).toISOString().slice(0, 10);
    return { day, tokens: sum(days.filter((each) => each.day === day).map((each) => each.tokens)) };
  });
}

function sum(all: Tokens[]): Tokens {
  const of = (part: "input" | "cached" | "output") =>
    all.reduce((total, tokens) => total + tokens[part], 0);
  const partial = all.some((tokens) => tokens.partial);
  return { input: of("input"), cached: of("cached"), output: of("output"), partial };
}
