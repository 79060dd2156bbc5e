import type { Model, Price, Rates, Usage } from "../providers/mod.ts";
import { MOST_PER_CALL } from "./money.ts";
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

function findRates(price: Price, promptTokens: number): Rates {
  return price.tiers?.findLast((tier) => promptTokens > tier.aboveInputTokens) ?? price;
}

/** `promptTokens` picks the tier; give it when `usage` is the sum of several calls. */
export function computeCost(
  price: Price,
  usage: Usage,
  promptTokens: number = usage.input + usage.cacheRead + usage.cacheWrite,
): Picodollars {
  const rates = findRates(price, promptTokens);
  const forAnHour = usage.cacheWriteHour ?? 0;
  return Math.round(
    usage.input * perToken(rates.input) +
      usage.cacheRead * perToken(rates.cacheRead ?? rates.input) +
      (usage.cacheWrite - forAnHour) * perToken(rates.cacheWrite ?? rates.input) +
      forAnHour * perToken(2 * rates.input) +
      usage.output * perToken(rates.output),
  );
}

/** What caching saved on a prompt. It is negative when more was paid to write than was saved. */
export function computeSaving(price: Price, usage: Usage): Picodollars {
  const cached = usage.cacheRead + usage.cacheWrite;
  if (cached === 0) return 0;
  const uncached = { ...usage, input: usage.input + cached, cacheRead: 0, cacheWrite: 0 };
  const saving = computeCost(price, { ...uncached, cacheWriteHour: 0 }) - computeCost(price, usage);
  return Math.abs(saving) <= MOST_PER_CALL ? saving : 0;
}

/** What a call of this size costs with nothing cached, or `null` when the price is unknown. */
export function estimateCost(
  { price }: Model,
  inputTokens: number,
  outputTokens: number,
): Picodollars | null {
  if (price === null) return null;
  const { input, output } = findRates(price, inputTokens);
  return Math.round(inputTokens * perToken(input) + outputTokens * perToken(output));
}

/** The highest rates at which a prompt of at most `promptTokens` can be billed. */
export function findDearestRates(
  price: Price,
  promptTokens: number,
  forAnHour: boolean,
): TokenRates {
  let input = findDearestInput(price, forAnHour);
  let { output } = price;
  for (const tier of price.tiers ?? []) {
    if (promptTokens <= tier.aboveInputTokens) continue;
    input = Math.max(input, findDearestInput(tier, forAnHour));
    output = Math.max(output, tier.output);
  }
  return { input: perToken(input), output: perToken(output) };
}

function findDearestInput({ input, cacheRead, cacheWrite }: Rates, forAnHour: boolean): number {
  return Math.max(forAnHour ? 2 * input : input, cacheRead ?? 0, cacheWrite ?? 0);
}
