import { z } from "zod";
import type { Tokens } from "../../schemas/routes/usage/common.ts";
import type { UsageGroup, UsageTotals } from "../../schemas/routes/usage/report.ts";
import { StoredAmount, toUsd } from "./money.ts";
import { eachMeasure } from "./rollup.ts";

export const TokenColumns = z.object({
  input_tokens: z.number(),
  cache_read_tokens: z.number(),
  cache_write_tokens: z.number(),
  output_tokens: z.number(),
  reasoning_tokens: z.number(),
});

const Counts = TokenColumns.extend({
  requests: z.number(),
  answered: z.number(),
  errors: z.number(),
  estimated_requests: z.number(),
  unpriced_requests: z.number(),
  answer_ms: z.number(),
});
const COUNTS = Counts.keyof().options;

/** A row of `usage_totals`, or a sum of such rows. */
export const Sums = Counts.extend({
  cost: StoredAmount,
  estimated_cost: StoredAmount,
  saved: StoredAmount,
});
export type Sums = z.output<typeof Sums>;

/** Selects what `Sums` reads. */
export const SUM_COLUMNS = eachMeasure((column) =>
  `CAST(SUM(${column}) AS ${column in Counts.shape ? "BIGINT" : "TEXT"}) AS ${column}`
);

export function addUp(rows: readonly Sums[]): Sums {
  const total: Sums = {
    requests: 0,
    answered: 0,
    errors: 0,
    estimated_requests: 0,
    unpriced_requests: 0,
    answer_ms: 0,
    input_tokens: 0,
    cache_read_tokens: 0,
    cache_write_tokens: 0,
    output_tokens: 0,
    reasoning_tokens: 0,
    cost: 0n,
    estimated_cost: 0n,
    saved: 0n,
  };
  for (const row of rows) {
    for (const count of COUNTS) total[count] += row[count];
    total.cost += row.cost;
    total.saved += row.saved;
    total.estimated_cost += row.estimated_cost;
  }
  return total;
}

export function toTokens(row: z.output<typeof TokenColumns>): Tokens {
  return {
    input: row.input_tokens,
    cacheRead: row.cache_read_tokens,
    cacheWrite: row.cache_write_tokens,
    output: row.output_tokens,
    reasoning: row.reasoning_tokens,
    total: row.input_tokens + row.cache_read_tokens + row.cache_write_tokens + row.output_tokens,
  };
}

export function toTotals(sums: Sums): UsageTotals {
  return {
    requests: sums.requests,
    answered: sums.answered,
    errors: sums.errors,
    avgLatencyMs: sums.answered === 0 ? null : Math.round(sums.answer_ms / sums.answered),
    cost: toUsd(sums.cost),
    estimatedCost: toUsd(sums.estimated_cost),
    cacheSavings: toUsd(sums.saved),
    estimatedRequests: sums.estimated_requests,
    unpricedRequests: sums.unpriced_requests,
    tokens: toTokens(sums),
  };
}

/** Adds up the rows that share an id. The dearest group comes first, then the busiest. */
export function groupSums<Row extends Sums>(
  rows: Row[],
  getId: (row: Row) => string,
): UsageGroup[] {
  return Array.from(Map.groupBy(rows, getId), ([id, members]): UsageGroup => {
    const totals = toTotals(addUp(members));
    const unknown = totals.cost === 0 && totals.unpricedRequests > 0;
    return { id, ...totals, cost: unknown ? null : totals.cost };
  }).sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.requests - a.requests);
}
