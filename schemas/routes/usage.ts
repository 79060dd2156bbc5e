import { z } from "zod";
import { defineRoute, errorReply, jsonReply, Timestamp } from "./contract.ts";

export const UsageRange = z.enum(["1h", "1d", "7d", "30d", "90d", "ytd", "all"]).meta({
  id: "UsageRange",
  description: "How far back to look. The start is moved back to a whole minute for `1h`, a " +
    "whole hour for `1d`, and midnight UTC for the others.",
});
export type UsageRange = z.infer<typeof UsageRange>;

export const DEFAULT_RANGE = "30d";

/** A range as people type it. */
export const RangeInput = z.preprocess(
  (value) => typeof value === "string" ? value.trim().toLowerCase() || DEFAULT_RANGE : value,
  UsageRange,
).default(DEFAULT_RANGE);

const Tokens = z.object({
  input: z.int().describe("Prompt tokens that were neither read from a cache nor written to one."),
  cacheRead: z.int(),
  cacheWrite: z.int(),
  output: z.int().describe("Includes `reasoning`."),
  reasoning: z.int(),
  total: z.int(),
}).meta({ id: "TokenCounts" });
export type Tokens = z.infer<typeof Tokens>;

const totalsShape = {
  requests: z.int().describe("Provider calls. A task that failed over or hedged made several."),
  answered: z.int().describe("Calls that gave a whole answer."),
  errors: z.int().describe("Calls that failed. A cancelled call is not an error."),
  avgLatencyMs: z.number().nullable().describe("The mean over answered calls, if there are any."),
  cost: z.number().describe("USD, for the calls whose cost is known or estimated."),
  estimatedCost: z.number().describe("The part of `cost` that rests on estimates."),
  estimatedRequests: z.int().describe("Calls for which the provider reported no final usage."),
  unpricedRequests: z.int().describe("Calls of unknown cost, which `cost` leaves out."),
  tokens: Tokens,
};

const UsageTotals = z.object(totalsShape).meta({ id: "UsageTotals" });
export type UsageTotals = z.infer<typeof UsageTotals>;

const UsageGroup = z.object({
  id: z.string().describe("A provider's id, `provider/model`, or a key's id (empty for no key)."),
  ...totalsShape,
  cost: z.number().nullable().describe("USD; null when all that was billed has no known price."),
}).meta({ id: "UsageGroup" });
export type UsageGroup = z.infer<typeof UsageGroup>;

export const BudgetStatus = z.object({
  usd: z.number().describe("The limit for one period."),
  period: z.enum(["day", "month"]),
  spent: z.number(),
  reserved: z.number().describe("Held for calls that are under way."),
  remaining: z.number(),
  resetsAt: Timestamp,
}).meta({ id: "BudgetStatus" });
export type BudgetStatus = z.infer<typeof BudgetStatus>;

const exampleTokens = {
  input: 3,
  cacheRead: 0,
  cacheWrite: 12_304,
  output: 550,
  reasoning: 0,
  total: 12_857,
};
const exampleTotals = {
  requests: 1,
  answered: 1,
  errors: 0,
  avgLatencyMs: 1_200,
  cost: 0.054399,
  estimatedCost: 0,
  estimatedRequests: 0,
  unpricedRequests: 0,
  tokens: exampleTokens,
};
const exampleBudget = {
  usd: 5,
  period: "day",
  spent: 0.054399,
  reserved: 0,
  remaining: 4.945601,
  resetsAt: "2027-01-02T00:00:00.000Z",
};
const exampleKeyId = "01c0e2a4-1a00-7000-8f3b-6d2c9a41e7b5";

const UsageReport = z.object({
  range: UsageRange,
  from: Timestamp,
  to: Timestamp,
  currency: z.literal("USD"),
  totals: UsageTotals,
  byProvider: z.array(UsageGroup).describe("Dearest first, as are the other groups."),
  byModel: z.array(UsageGroup),
  byKey: z.array(UsageGroup),
  stepSeconds: z.int().describe("The length of one point of `series`."),
  series: z.array(z.object({ start: Timestamp, ...totalsShape }).meta({ id: "UsagePoint" }))
    .describe("Oldest first, with no gaps. The last point is still growing."),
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
    byKey: [{ id: exampleKeyId, ...exampleTotals }],
    stepSeconds: 86_400,
    series: [{ start: "2027-01-01T00:00:00.000Z", ...exampleTotals }],
    budget: exampleBudget,
  },
});
export type UsageReport = z.infer<typeof UsageReport>;

const LedgerEntry = z.object({
  id: z.string(),
  taskId: z.string(),
  keyId: z.string().describe("Empty for a caller with no key."),
  provider: z.string(),
  model: z.string(),
  startedAt: Timestamp,
  latencyMs: z.int().nullable().describe("Null when the server died during the call."),
  outcome: z.string().describe(
    "`ok`, `aborted`, `interrupted` (the server died), or the class of the provider's failure.",
  ),
  cost: z.number().nullable().describe("USD; null when the price is unknown."),
  estimated: z.boolean().describe("Whether the provider reported no final usage or cost."),
  tokens: Tokens,
}).meta({ id: "LedgerEntry" });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

const LedgerPage = z.object({
  attempts: z.array(LedgerEntry),
  nextCursor: z.string().nullable().describe("Pass it as `cursor`; null on the last page."),
}).meta({
  id: "LedgerPage",
  example: {
    attempts: [{
      id: "01c0e2b7-5c10-7001-9a6e-0b7d41c3f258",
      taskId: "01c0e2b7-5c10-7000-b1d4-83e95f0a6c27",
      keyId: exampleKeyId,
      provider: "local",
      model: "tiny",
      startedAt: "2027-01-01T11:58:00.000Z",
      latencyMs: 1_200,
      outcome: "ok",
      cost: 0.054399,
      estimated: false,
      tokens: exampleTokens,
    }],
    nextCursor: null,
  },
});
export type LedgerPage = z.infer<typeof LedgerPage>;

const LedgerQuery = z.object({
  taskId: z.string().trim().toLowerCase().regex(/^[\w-]{1,128}$/, "Not a task id").optional()
    .describe("Only the calls of this task."),
  limit: z.coerce.number().int().min(1).max(1_000).default(100)
    .meta({ description: "Calls on one page.", example: 20 }),
  cursor: z.string().trim().regex(/^[\w-]+\.[\w-]+$/, "Not a `nextCursor` of this route")
    .optional().describe("The `nextCursor` of the page before."),
});
export type LedgerQuery = z.output<typeof LedgerQuery>;

const refusals = {
  400: errorReply("A query parameter is not valid."),
  401: errorReply("The credential is missing or not valid."),
};

export const getUsageRoute = defineRoute({
  method: "get",
  path: "/api/usage",
  "x-access": "own",
  operationId: "getUsage",
  tags: ["Usage"],
  summary: "Report usage and spend",
  description: "Totals, groups and a time series of the provider calls that have ended. " +
    "A caller without management rights sees only its own.",
  request: { query: z.object({ range: RangeInput.meta({ example: "1d" }) }) },
  responses: { 200: jsonReply(UsageReport, "The usage in the range."), ...refusals },
});

export const listBudgetsRoute = defineRoute({
  method: "get",
  path: "/api/usage/budgets",
  "x-access": "manage",
  operationId: "listBudgets",
  tags: ["Usage"],
  summary: "List budgets",
  description: "What each API key that has a budget has spent in its current period.",
  responses: {
    200: jsonReply(
      z.object({ budgets: z.array(z.object({ keyId: z.string(), ...BudgetStatus.shape })) })
        .meta({ example: { budgets: [{ keyId: exampleKeyId, ...exampleBudget }] } }),
      "The budgets, oldest key first.",
    ),
  },
});

export const listAttemptsRoute = defineRoute({
  method: "get",
  path: "/api/usage/attempts",
  "x-access": "own",
  operationId: "listAttempts",
  tags: ["Usage"],
  summary: "List the ledger",
  description: "One row for each provider call that has ended, failed ones included, the " +
    "newest task first. A caller without management rights sees only its own.",
  request: { query: LedgerQuery },
  responses: { 200: jsonReply(LedgerPage, "One page of calls."), ...refusals },
});
