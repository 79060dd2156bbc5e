// Money is in picodollars. A NULL cost is an unknown price.
const ATTEMPT_COLUMNS = `
  id TEXT NOT NULL,
  task_id TEXT NOT NULL,
  owner TEXT NOT NULL,
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  latency_ms BIGINT,
  outcome TEXT NOT NULL DEFAULT 'interrupted',
  cost BIGINT,
  estimated INTEGER NOT NULL DEFAULT 1,
  input_tokens BIGINT NOT NULL,
  cache_read_tokens BIGINT NOT NULL DEFAULT 0,
  cache_write_tokens BIGINT NOT NULL DEFAULT 0,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL DEFAULT 0`;

export const LEDGER: string[] = [
  // Calls under way and those of the last second. An open row holds what a crash would leave true.
  `CREATE TABLE attempts (${ATTEMPT_COLUMNS},
    node TEXT NOT NULL,
    day TEXT NOT NULL,
    reserved BIGINT NOT NULL,
    state TEXT NOT NULL DEFAULT 'open',
    PRIMARY KEY (id))`,
  // Task ids are ordered by time, so one key serves paging, look-up by task and pruning.
  `CREATE TABLE ledger (${ATTEMPT_COLUMNS}, PRIMARY KEY (task_id, id))`,
  "CREATE INDEX ledger_by_owner ON ledger (owner, task_id)",
  // What budgets are checked against. A period is a day (2027-03-10) or a month (2027-03).
  `CREATE TABLE spend (
    owner TEXT NOT NULL,
    period TEXT NOT NULL,
    spent BIGINT NOT NULL,
    reserved BIGINT NOT NULL,
    PRIMARY KEY (owner, period))`,
  // Sums over `span` milliseconds from `bucket`; see src/accounting/rollup.ts.
  `CREATE TABLE usage_totals (
    span BIGINT NOT NULL,
    scope TEXT NOT NULL,
    facet TEXT NOT NULL,
    bucket BIGINT NOT NULL,
    provider TEXT NOT NULL,
    name TEXT NOT NULL,
    requests BIGINT NOT NULL,
    answered BIGINT NOT NULL,
    errors BIGINT NOT NULL,
    estimated_requests BIGINT NOT NULL,
    unpriced_requests BIGINT NOT NULL,
    answer_ms BIGINT NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    reasoning_tokens BIGINT NOT NULL,
    cost BIGINT NOT NULL,
    estimated_cost BIGINT NOT NULL,
    PRIMARY KEY (span, scope, facet, bucket, provider, name))`,
];
