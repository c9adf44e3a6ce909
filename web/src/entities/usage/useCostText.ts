/** Puts amounts of money into words. */
import type { Cost } from "@/api";
import { useText } from "./strings";

/** Formats an amount in cents, or more finely where that would round it to nothing. */
export function dollars(usd: number): string {
  const fine = usd > 0 && usd < 0.01;
  const options = {
    style: "currency",
    currency: "USD",
    minimumFractionDigits: fine ? 4 : 2,
  } as const;
  return (fine ? Math.max(usd, 0.0001) : usd).toLocaleString("en-US", options);
}

export function useCostText() {
  const t = useText();
  return ({ estimated_usd, unpriced_tokens }: Cost) =>
    estimated_usd === null
      ? t("noPrice")
      : t(unpriced_tokens ? "estimateOrMore" : "estimate", { amount: dollars(estimated_usd) });
}
