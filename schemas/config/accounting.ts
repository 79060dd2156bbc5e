import { z } from "zod";

export const accountingSections = {
  budgets: z.strictObject({
    minOutputTokens: z.int().positive().default(32)
      .describe("A model is skipped when the budget pays for a shorter answer than this."),
    minReasoningOutputTokens: z.int().positive().default(256)
      .describe("The same, for a model whose hidden reasoning counts against its output cap."),
    fallbackMaxOutputTokens: z.int().positive().default(4_096)
      .describe("The first output cap under a budget when neither caller nor model has one."),
    maxWaitMs: z.int().nonnegative().default(600_000)
      .describe("How long a call waits for money that other calls hold."),
  }).prefault({}).describe("How a budget turns into an output cap."),
  ledger: z.strictObject({
    keepDays: z.number().positive().max(36_500).default(90)
      .describe("How long the row of one provider call is kept. Its share of the totals stays."),
  }).prefault({}).describe("The record of every provider call."),
};
