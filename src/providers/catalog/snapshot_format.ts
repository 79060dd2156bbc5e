import type { Protocol } from "../types.ts";

/** USD per million tokens, where 0 means unknown. */
export type RateRow = [input: number, output: number, cacheRead: number, cacheWrite: number];

export type ModelRow = [
  id: string,
  contextWindow: number,
  maxOutputTokens: number,
  /** Letters of `TRAITS`. */
  traits: string,
  rates: RateRow,
  ...tiers: [aboveInputTokens: number, rates: RateRow][],
];

export const TRAITS = { images: "i", pdfs: "p", reasoning: "r", fixedSampling: "f" } as const;

export interface SnapshotProvider {
  name: string;
  protocol: Protocol;
  baseUrl: string;
  models: ModelRow[];
}
