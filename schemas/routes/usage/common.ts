// What the report, the ledger and the export share.
import { z } from "zod";
import { errorReply } from "../contract.ts";

export const Tokens = z.object({
  input: z.int().describe("Prompt tokens that were neither read from a cache nor written to one."),
  cacheRead: z.int().describe("Prompt tokens that were read from a cache."),
  cacheWrite: z.int().describe("Prompt tokens that were written to a cache."),
  output: z.int().describe("Includes `reasoning`."),
  reasoning: z.int().describe("The part of `output` that was reasoning."),
  total: z.int().describe("The prompt and the output."),
}).meta({ id: "TokenCounts", description: "The tokens that were used, by kind." });
export type Tokens = z.infer<typeof Tokens>;

export const CacheSavings = z.number().describe(
  "USD: what the prompts would have cost with no cache, less what they did. It is negative " +
    "while writing to the cache has cost more than reading from it has saved.",
);

export const KeyName = z.string().nullable()
  .describe("The name of the key or token, also once it is revoked; null for any other caller.");

export const exampleTokens = {
  input: 3,
  cacheRead: 0,
  cacheWrite: 12_304,
  output: 550,
  reasoning: 0,
  total: 12_857,
};
export const exampleKeyId = "01c0e2a4-1a00-7000-8f3b-6d2c9a41e7b5";

export const refusals = {
  400: errorReply("A query parameter is not valid."),
  401: errorReply("The credential is missing or not valid."),
};
