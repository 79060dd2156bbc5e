import type { Model, Price, Rates, Usage } from "../providers/mod.ts";
import type { Picodollars } from "./types.ts";

/** Picodollars per token. */
export interface TokenRates {
  input: number;
  output: number;
}

/** Whole for any price of up to six decimals, which keeps every product exact. */
function perToken(usdPerMillion: number): number {
  return Math.round(usdPerMillion * 1e12) / 1e6;
}

function ratesAt(price: Price, promptTokens: number): Rates {
  return price.tiers?.findLast((tier) => promptTokens > tier.aboveInputTokens) ?? price;
}

/** `promptTokens` picks the tier; give it when `usage` is the sum of several calls. */
export function costOf(
  price: Price,
  usage: Usage,
  promptTokens: number = usage.input + usage.cacheRead + usage.cacheWrite,
): Picodollars {
  const rates = ratesAt(price, promptTokens);
  const forAnHour = usage.cacheWriteHour ?? 0;
  return Math.round(
    usage.input * perToken(rates.input) +
      usage.cacheRead * perToken(rates.cacheRead ?? rates.input) +
      (usage.cacheWrite - forAnHour) * perToken(rates.cacheWrite ?? rates.input) +
      forAnHour * perToken(2 * rates.input) +
      usage.output * perToken(rates.output),
  );
}

/** What a call of this size costs with nothing cached, or `null` when the price is unknown. */
export function estimateCost(
  { price }: Model,
  inputTokens: number,
  outputTokens: number,
): Picodollars | null {
  if (price === null) return null;
  const { input, output } = ratesAt(price, inputTokens);
  return Math.round(inputTokens * perToken(input) + outputTokens * perToken(output));
}

/** The highest rates at which a prompt of at most `promptTokens` can be billed. */
export function dearestRates(price: Price, promptTokens: number): TokenRates {
  let input = dearestInput(price);
  let { output } = price;
  for (const tier of price.tiers ?? []) {
    if (promptTokens <= tier.aboveInputTokens) continue;
    input = Math.max(input, dearestInput(tier));
    output = Math.max(output, tier.output);
  }
  return { input: perToken(input), output: perToken(output) };
}

function dearestInput({ input, cacheRead, cacheWrite }: Rates): number {
  return Math.max(input, cacheRead ?? 0, cacheWrite ?? 0);
}
