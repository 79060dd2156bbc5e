export { type Accounting, createAccounting } from "./accounting.ts";
export { TYPICAL_OUTPUT_TOKENS } from "./charge.ts";
export { findSavings, forecast, type Offer } from "./forecast.ts";
export { addSpent, NOTHING_SPENT, toUsd } from "./money.ts";
export { estimateCost } from "./pricing.ts";
export { addSizes, measurePrompt } from "./prompt_size.ts";
export type { Care } from "./token_estimate.ts";
export type { Spend } from "./reports.ts";
export type * from "./types.ts";
