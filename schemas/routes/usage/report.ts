import { z } from "zod";
import { defineRoute, jsonReply, Timestamp } from "../contract.ts";
import { BudgetStatus, exampleBudget } from "./budgets.ts";
import { CacheSavings, exampleKeyId, exampleTokens, KeyName, refusals, Tokens } from "./common.ts";
import { PeriodQuery, UsageRange } from "./period.ts";

const totalsShape = {
  requests: z.int().describe("Provider calls. A task that failed over or hedged made several."),
  answered: z.int().describe("Calls that gave a whole answer."),
  errors: z.int().describe("Calls that failed. A cancelled call is not an error."),
  avgLatencyMs: z.number().nullable().describe("The mean over answered calls, if there are any."),
  cost: z.number().describe("USD, for the calls whose cost is known or estimated."),
  estimatedCost: z.number().describe("The part of `cost` that rests on estimates."),
  cacheSavings: CacheSavings,
  estimatedRequests: z.int().describe("Calls for which the provider reported no final usage."),
  unpricedRequests: z.int().describe("Calls of unknown cost, which `cost` leaves out."),
  tokens: Tokens,
};

const UsageTotals = z.object(totalsShape).meta({
  id: "UsageTotals",
  description: "The whole period's figures.",
});
export type UsageTotals = z.infer<typeof UsageTotals>;

const UsageGroup = z.object({
  id: z.string().describe("A provider's id, `provider/model`, or a key's id (empty for no key)."),
  ...totalsShape,
  cost: z.number().nullable().describe("USD; null when all that was billed has no known price."),
}).meta({ id: "UsageGroup" });
export type UsageGroup = z.infer<typeof UsageGroup>;

const exampleTotals = {
  requests: 1,
  answered: 1,
  errors: 0,
  avgLatencyMs: 1_200,
  cost: 0.054399,
  estimatedCost: 0,
  cacheSavings: -0.009228,
  estimatedRequests: 0,
  unpricedRequests: 0,
  tokens: exampleTokens,
};

const UsageReport = z.object({
  range: z.union([UsageRange, z.null()]).describe("Null when the period was given by its dates."),
  from: Timestamp.describe("The first moment that every figure but `budget` covers."),
  to: Timestamp.describe("The last such moment: now, or the end of a period that is over."),
  currency: z.literal("USD").describe("Of every amount."),
  totals: UsageTotals,
  byProvider: z.array(UsageGroup).describe("Dearest first, as are the other groups."),
  byModel: z.array(UsageGroup).describe("By `provider/model`."),
  byKey: z.array(z.object({ ...UsageGroup.shape, name: KeyName }).meta({ id: "KeyUsage" }))
    .describe("By the credential that made the calls."),
  stepSeconds: z.int().describe("The length of one point of `series`."),
  series: z.array(z.object({ start: Timestamp, ...totalsShape }).meta({ id: "UsagePoint" }))
    .describe("Oldest first, with no gaps. It ends with the period, or now."),
  budget: z.union([BudgetStatus, z.null()]).describe("The caller's own budget, if it has one."),
}).meta({
  id: "UsageReport",
  example: {
    range: "ytd",
    from: "2027-01-01T00:00:00.000Z",
    to: "2027-01-01T12:00:00.000Z",
    currency: "USD",
    totals: exampleTotals,
    byProvider: [{ id: "local", ...exampleTotals }],
    byModel: [{ id: "local/tiny", ...exampleTotals }],
    byKey: [{ id: exampleKeyId, name: "research-agent", ...exampleTotals }],
    stepSeconds: 86_400,
    series: [{ start: "2027-01-01T00:00:00.000Z", ...exampleTotals }],
    budget: exampleBudget,
  },
});
export type UsageReport = z.infer<typeof UsageReport>;

export const getUsageRoute = defineRoute({
  method: "get",
  path: "/api/usage",
  "x-access": "own",
  operationId: "getUsage",
  tags: ["Usage"],
  summary: "Report usage and spend",
  description: "Totals, groups and a time series of the provider calls that have ended. " +
    "A caller without management rights sees only its own.",
  request: { query: PeriodQuery },
  responses: { 200: jsonReply(UsageReport, "The usage in the period."), ...refusals },
});
