import { DAY, HOUR, MINUTE } from "../core/mod.ts";
import { type Change, sql } from "../store/mod.ts";

export const WEEK = 7 * DAY;

/** The scope of the totals that cover every owner. Any other scope is one owner. */
export const EVERYONE = "*";

/** What a row of totals is about: its whole scope, one model, or one key. */
export type Facet = "all" | "model" | "key";

/** Each total, and what one call adds to it. */
const MEASURES = {
  requests: "CASE WHEN outcome = 'correction' THEN 0 ELSE 1 END",
  answered: "CASE WHEN outcome = 'ok' THEN 1 ELSE 0 END",
  errors: "CASE WHEN outcome IN ('ok', 'aborted', 'correction') THEN 0 ELSE 1 END",
  estimated_requests: "estimated",
  unpriced_requests: "CASE WHEN cost IS NULL THEN 1 ELSE 0 END",
  answer_ms: "CASE WHEN outcome = 'ok' THEN latency_ms ELSE 0 END",
  input_tokens: "input_tokens",
  cache_read_tokens: "cache_read_tokens",
  cache_write_tokens: "cache_write_tokens",
  output_tokens: "output_tokens",
  reasoning_tokens: "reasoning_tokens",
  cost: "COALESCE(cost, 0)",
  estimated_cost: "COALESCE(cost, 0) * estimated",
  saved: "saved",
};

/** A list with one piece of SQL for each total. */
export function eachMeasure(write: (column: string, share: string) => string): string {
  return Object.entries(MEASURES).map(([column, share]) => write(column, share)).join(", ");
}

export const LEDGER_COLUMNS = `id, task_id, owner, provider, model, started_at, latency_ms,
  outcome, cost, estimated, saved, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens,
  reasoning_tokens`;

const COLUMNS = eachMeasure((column) => column);

// Every question that a report asks has rows of its own, so none reads keys × models × days.
const ADD_TO_TOTALS = `
  WITH batch AS MATERIALIZED (
    SELECT owner, provider, model, started_at - started_at % ${MINUTE} AS minute_start,
      ${eachMeasure((column, share) => `CAST(SUM(${share}) AS BIGINT) AS ${column}`)}
    FROM attempts WHERE state = 'folding' GROUP BY 1, 2, 3, 4
  ), spans (span) AS (VALUES (${MINUTE}), (${HOUR}), (${DAY}), (${WEEK})),
  views (shared, facet) AS (VALUES (0, 'all'), (0, 'model'), (1, 'all'), (1, 'model'), (1, 'key'))
  INSERT INTO usage_totals (span, scope, facet, bucket, provider, name, ${COLUMNS})
  SELECT span, CASE shared WHEN 1 THEN '${EVERYONE}' ELSE owner END, facet,
    minute_start - minute_start % span,
    CASE facet WHEN 'model' THEN provider ELSE '' END,
    CASE facet WHEN 'model' THEN model WHEN 'key' THEN owner ELSE '' END,
    ${eachMeasure((column) => `SUM(${column})`)}
  FROM batch, spans, views WHERE true GROUP BY 1, 2, 3, 4, 5, 6
  ON CONFLICT (span, scope, facet, bucket, provider, name) DO UPDATE
  SET ${eachMeasure((column) => `${column} = usage_totals.${column} + excluded.${column}`)}`;

// A call that held a reservation was counted when it settled.
const ADD_TO_SPEND = `
  WITH periods (chars) AS (VALUES (7), (10))
  INSERT INTO spend (owner, period, spent, reserved)
  SELECT owner, SUBSTR(day, 1, chars), SUM(total), 0 FROM periods, (
    SELECT owner, day, SUM(cost) AS total FROM attempts
    WHERE state = 'folding' AND reserved = 0 AND cost > 0 GROUP BY 1, 2
  ) AS batch WHERE true GROUP BY 1, 2
  ON CONFLICT (owner, period) DO UPDATE SET spent = spend.spent + excluded.spent`;

/**
 * Moves settled calls out of `attempts`. The mark fixes the batch: a call that settles meanwhile
 * on another node waits for the next fold, and no other transaction ever sees a marked row.
 */
export const FOLD: Change = [
  sql("UPDATE attempts SET state = 'folding' WHERE state = 'settled'"),
  sql(`INSERT INTO ledger (${LEDGER_COLUMNS})
    SELECT ${LEDGER_COLUMNS} FROM attempts WHERE state = 'folding'`),
  sql(ADD_TO_TOTALS),
  sql(ADD_TO_SPEND),
  sql("DELETE FROM attempts WHERE state = 'folding'"),
];
