import { z } from "zod";
import { defineRoute, errorReply, jsonReply, Timestamp } from "./contract.ts";

export const UsageRange = z.enum([
  "today",
  "yesterday",
  "this-month",
  "last-month",
  "1h",
  "1d",
  "7d",
  "30d",
  "90d",
  "ytd",
  "all",
]).meta({
  id: "UsageRange",
  description: "A calendar period in UTC, or how far to look back from now. Looking back starts " +
    "on a whole minute for `1h`, a whole hour for `1d`, and at midnight UTC for the others.",
});
export type UsageRange = z.infer<typeof UsageRange>;

export const DEFAULT_RANGE = "30d";

/** Reads `This month`, `this_month`, `thisMonth`, `month` and `mtd` as `this-month`, and so on. */
function tidyRange(typed: string): string {
  const range = typed.trim().toLowerCase().replace(/^(this|last)[ _]*month$/, "$1-month");
  return range === "month" || range === "mtd" ? "this-month" : range || DEFAULT_RANGE;
}

/** A range as people type it. */
export const RangeInput = z.preprocess(
  (value) => typeof value === "string" ? tidyRange(value) : value,
  UsageRange,
);

const UtcDate = z.preprocess(
  (value) => typeof value === "string" ? value.trim() : value,
  z.iso.date("Not a date such as 2027-01-31"),
);

export const periodShape = {
  range: RangeInput.optional()
    .meta({ description: "`30d` unless `from` or `to` is given.", example: "today" }),
  from: UtcDate.optional().describe("The first day, in UTC. By default, the first on record."),
  to: UtcDate.optional().describe("The last day, in UTC, which is included. By default, today."),
};

/** Refuses a period that is given twice, or that ends before it starts. */
export function checkPeriod(
  { range, from, to }: { [Field in keyof typeof periodShape]?: string | null | undefined },
  context: z.RefinementCtx,
): void {
  if (range && (from || to)) {
    const message = "Give either `range` or the dates `from` and `to`, not both";
    context.addIssue({ code: "custom", path: ["range"], message });
  } else if (from && to && from > to) {
    context.addIssue({ code: "custom", path: ["from"], message: "It is later than `to`" });
  }
}

const PeriodQuery = z.object(periodShape).superRefine(checkPeriod);
export type PeriodQuery = z.output<typeof PeriodQuery>;

const Tokens = z.object({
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

const KeyName = z.string().nullable()
  .describe("The name of the key or token, also once it is revoked; null for any other caller.");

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

export const BudgetStatus = z.object({
  usd: z.number().describe("The limit for one period."),
  period: z.enum(["day", "month"]).describe("A calendar day or month, in UTC."),
  spent: z.number().describe("USD since `startedAt`."),
  reserved: z.number().describe("Held for calls that are under way."),
  remaining: z.number().describe("Neither spent nor reserved."),
  startedAt: Timestamp.describe("When the current period began."),
  resetsAt: Timestamp.describe("When the next period begins."),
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
  cacheSavings: -0.009228,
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
  startedAt: "2027-01-01T00:00:00.000Z",
  resetsAt: "2027-01-02T00:00:00.000Z",
};
const exampleKeyId = "01c0e2a4-1a00-7000-8f3b-6d2c9a41e7b5";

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

const LedgerEntry = z.object({
  id: z.string().describe("The call's own id."),
  taskId: z.string().describe("The task, or the `/v1` request, that made the call."),
  keyId: z.string().describe("Empty for a caller with no key."),
  keyName: KeyName,
  provider: z.string().describe("The provider's id."),
  model: z.string().describe("The model that was asked."),
  startedAt: Timestamp,
  latencyMs: z.int().nullable().describe("Null while it runs, or if the server died meanwhile."),
  outcome: z.string().describe(
    "`ok`, `aborted`, `interrupted` (the server died), `running`, or the class of the " +
      "provider's failure. A running call shows what it would be charged if it were interrupted.",
  ),
  cost: z.number().nullable().describe("USD; null when the price is unknown."),
  estimated: z.boolean().describe("Whether the provider reported no final usage or cost."),
  cacheSavings: CacheSavings,
  tokens: Tokens,
}).meta({ id: "LedgerEntry" });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

const LedgerPage = z.object({
  attempts: z.array(LedgerEntry).describe("The newest task first."),
  nextCursor: z.string().nullable().describe("Pass it as `cursor`; null on the last page."),
}).meta({
  id: "LedgerPage",
  example: {
    attempts: [{
      id: "01c0e2b7-5c10-7001-9a6e-0b7d41c3f258",
      taskId: "01c0e2b7-5c10-7000-b1d4-83e95f0a6c27",
      keyId: exampleKeyId,
      keyName: "research-agent",
      provider: "local",
      model: "tiny",
      startedAt: "2027-01-01T11:58:00.000Z",
      latencyMs: 1_200,
      outcome: "ok",
      cost: 0.054399,
      estimated: false,
      cacheSavings: -0.009228,
      tokens: exampleTokens,
    }],
    nextCursor: null,
  },
});
export type LedgerPage = z.infer<typeof LedgerPage>;

const LedgerQuery = z.object({
  taskId: z.string().trim().toLowerCase().overwrite((ids) =>
    ids.split(",").map((id) => id.trim()).join()
  )
    .regex(/^[\w-]{1,128}(,[\w-]{1,128}){0,49}$/, "Not a task id, or a list of up to 50")
    .optional().describe("Only the calls of this task, or of up to 50 with commas between."),
  outcome: z.enum(["interrupted"]).optional()
    .describe("Only the calls during which a server died."),
  running: z.enum(["true", "false"]).transform((text) => text === "true").optional()
    .describe("Whether to list the calls that are under way too."),
  limit: z.coerce.number().int().min(1).max(1_000).default(100)
    .meta({ description: "Calls on one page.", example: 20 }),
  cursor: z.string().trim().regex(/^[\w-]+\.[\w-]+$/, "Not a `nextCursor` of this route")
    .optional().describe("The `nextCursor` of the page before."),
});
export type LedgerQuery = z.output<typeof LedgerQuery>;

const KeySpendList = z.object({
  day: z.string().describe("The UTC day that `today` covers, such as `2027-01-31`."),
  month: z.string().describe("The UTC month that `thisMonth` covers, such as `2027-01`."),
  keys: z.array(z.object({
    keyId: z.string().describe("The key's id."),
    name: z.string().describe("The key's name."),
    today: z.number().describe("USD, without the calls of unknown cost."),
    thisMonth: z.number().describe("USD, without the calls of unknown cost."),
  })).describe("The keys in force, oldest first, and then the revoked ones."),
}).meta({
  id: "KeySpendList",
  example: {
    day: "2027-01-01",
    month: "2027-01",
    keys: [{ keyId: exampleKeyId, name: "research-agent", today: 0.054399, thisMonth: 0.054399 }],
  },
});
export type KeySpendList = z.infer<typeof KeySpendList>;

/** The columns of an export, in order, each with its value in the example. */
export const EXPORT_COLUMNS = {
  day: "2027-01-01",
  key_id: exampleKeyId,
  key_name: "research-agent",
  provider: "local",
  model: "tiny",
  requests: 1,
  answered: 1,
  errors: 0,
  estimated_requests: 0,
  unpriced_requests: 0,
  input_tokens: 3,
  cache_read_tokens: 0,
  cache_write_tokens: 12_304,
  output_tokens: 550,
  reasoning_tokens: 0,
  cost_usd: "0.054399000000",
  estimated_usd: "0.000000000000",
  cache_savings_usd: "-0.009228000000",
};

const UsageCsv = z.string().meta({
  example: `${Object.keys(EXPORT_COLUMNS)}\r\n${Object.values(EXPORT_COLUMNS)}\r\n`,
});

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
  request: { query: PeriodQuery },
  responses: { 200: jsonReply(UsageReport, "The usage in the period."), ...refusals },
});

export const exportUsageRoute = defineRoute({
  method: "get",
  path: "/api/usage/export",
  "x-access": "own",
  operationId: "exportUsage",
  tags: ["Usage"],
  summary: "Export spend as CSV",
  description: "One line for each UTC day, key, provider and model, with exact costs, also " +
    "after the ledger's rows have been pruned. It holds whole days, so `1h` and `1d` start at " +
    "midnight. A caller without management rights gets only its own.",
  request: { query: PeriodQuery },
  responses: {
    200: { description: "A file in UTF-8.", content: { "text/csv": { schema: UsageCsv } } },
    ...refusals,
  },
});

export const listKeySpendRoute = defineRoute({
  method: "get",
  path: "/api/usage/keys",
  "x-access": "manage",
  operationId: "listKeySpend",
  tags: ["Usage"],
  summary: "List each key's spend",
  description: "What each API key has spent today and this month, whether or not it has a budget.",
  responses: { 200: jsonReply(KeySpendList, "The spend of every key.") },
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
      z.object({
        budgets: z.array(
          z.object({ keyId: z.string().describe("The key's id."), ...BudgetStatus.shape }),
        )
          .describe("Each key that has a budget."),
      })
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
