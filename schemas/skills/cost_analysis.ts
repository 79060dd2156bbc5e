import { z } from "zod";
import { Timestamp } from "../routes/contract.ts";
import { BudgetStatus } from "../routes/usage/budgets.ts";
import { CacheSavings } from "../routes/usage/common.ts";
import { checkPeriod, periodShape, RangeInput, UsageRange } from "../routes/usage/period.ts";

export const CostAnalysisInput = z.object({
  range: RangeInput.nullish()
    .describe("Taken from the message's words when no period is given, else `30d`."),
  from: periodShape.from.unwrap().nullish().describe("The first day, in UTC."),
  to: periodShape.to.unwrap().nullish().describe("The last day, in UTC, which is included."),
  max_tokens: z.int().positive().nullish()
    .describe("The length of answer to estimate for. By default, that of recent answers."),
}).superRefine(checkPeriod).meta({ id: "CostAnalysisInput" });
export type CostAnalysisInput = z.output<typeof CostAnalysisInput>;

const CostRow = z.object({
  id: z.string().describe("A provider's id, or `provider/model`."),
  requests: z.int().describe("Provider calls, failed ones included."),
  cost: z.number().nullable().describe("USD; null when all that was billed has no known price."),
  tokens: z.int().describe("The tokens of those calls, in and out."),
}).meta({ id: "CostRow" });
export type CostRow = z.infer<typeof CostRow>;

const CostEstimate = z.object({
  provider: z.string().describe("The provider's id."),
  model: z.string().describe("The model's id at that provider."),
  inputTokens: z.int().describe("The conversation's estimated length."),
  outputTokens: z.int().describe("The length that is assumed for the answer."),
  outputBasis: z.enum(["max_tokens", "model-usage", "overall-usage", "default"])
    .describe("Where `outputTokens` comes from."),
  cost: z.number().nullable().describe("USD; null when the price is unknown."),
  fitsContext: z.boolean().nullable().describe("Null when the context window is unknown."),
}).meta({ id: "CostEstimate" });
export type CostEstimate = z.infer<typeof CostEstimate>;

export const CostAnalysisOutput = z.object({
  range: z.union([UsageRange, z.null()]).describe("Null when the period was given by its dates."),
  from: Timestamp.describe("The first moment that the spend covers."),
  to: Timestamp.describe("The last moment that the spend covers."),
  totalCost: z.number().describe("USD spent in the period, without the calls of unknown cost."),
  totalRequests: z.int().describe("Provider calls, failed ones included."),
  estimatedCost: z.number().describe("The part of `totalCost` that rests on estimates."),
  cacheSavings: CacheSavings,
  unpricedRequests: z.int().describe("Calls of unknown cost."),
  providerCosts: z.array(CostRow).describe("Dearest first."),
  modelCosts: z.array(CostRow).describe("Dearest first."),
  savings: z.array(z.string()).describe("Ways to spend less, worked out from the usage."),
  estimates: z.array(CostEstimate)
    .describe("This conversation on each model that the caller may use, cheapest first."),
  budget: z.union([BudgetStatus, z.null()]).describe("The caller's own budget, if it has one."),
}).meta({ id: "CostAnalysisOutput" });
export type CostAnalysisOutput = z.infer<typeof CostAnalysisOutput>;
