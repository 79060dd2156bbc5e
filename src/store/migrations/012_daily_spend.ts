const DAY = 86_400_000;
const WEEK = 7 * DAY;

/** Each total of format 8, and what one row of the ledger adds to it. */
const MEASURES = Object.entries({
  requests: "1",
  answered: "CASE WHEN outcome = 'ok' THEN 1 ELSE 0 END",
  errors: "CASE WHEN outcome IN ('ok', 'aborted') THEN 0 ELSE 1 END",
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
});

function each(write: (column: string, share: string) => string): string {
  return MEASURES.map(([column, share]) => write(column, share)).join(", ");
}

const KEY = "span, scope, facet, bucket, provider, name";
const INSERT = `INSERT INTO usage_totals (${KEY}, ${each((column) => column)})`;

// Format 8 dropped the totals of a day after 370 days. From now on they are kept, and those that
// were dropped come back from the ledger, if it was kept for longer.
const DAYS_FROM_LEDGER = `
  WITH views (shared, facet) AS (
    VALUES (0, 'all'), (0, 'model'), (1, 'all'), (1, 'model'), (1, 'key'))
  ${INSERT}
  SELECT ${DAY}, CASE shared WHEN 1 THEN '*' ELSE owner END, facet,
    started_at - started_at % ${DAY},
    CASE facet WHEN 'model' THEN provider ELSE '' END,
    CASE facet WHEN 'model' THEN model WHEN 'key' THEN owner ELSE '' END,
    ${each((_, share) => `SUM(${share})`)}
  FROM ledger CROSS JOIN views
  WHERE started_at < COALESCE((SELECT MIN(bucket) FROM usage_totals
    WHERE span = ${DAY} AND scope = '*' AND facet = 'all'), ${Number.MAX_SAFE_INTEGER})
  GROUP BY 2, 3, 4, 5, 6
  ON CONFLICT (${KEY}) DO NOTHING`;

// What is then known only by its week is put on the week's first day, so that no money is lost.
const DAYS_FROM_WEEKS = `${INSERT}
  SELECT ${DAY}, scope, facet, bucket - bucket % ${WEEK}, provider, name,
    ${each((column) => `SUM(CASE span WHEN ${WEEK} THEN ${column} ELSE -${column} END)`)}
  FROM usage_totals WHERE span IN (${DAY}, ${WEEK}) GROUP BY 2, 3, 4, 5, 6
  HAVING SUM(CASE span WHEN ${WEEK} THEN requests ELSE -requests END) > 0
  ON CONFLICT (${KEY}) DO UPDATE
  SET ${each((column) => `${column} = usage_totals.${column} + excluded.${column}`)}`;

export const DAILY_SPEND: string[] = [
  DAYS_FROM_LEDGER,
  DAYS_FROM_WEEKS,
  `CREATE INDEX usage_by_day ON usage_totals (span, facet, bucket)
    WHERE span = ${DAY} AND facet = 'model' AND scope <> '*'`,
  "CREATE INDEX ledger_interrupted ON ledger (task_id, id) WHERE outcome = 'interrupted'",
  // What caching saved, in picodollars.
  ...["attempts", "ledger", "usage_totals"].map((table) =>
    `ALTER TABLE ${table} ADD COLUMN saved BIGINT NOT NULL DEFAULT 0`
  ),
];
