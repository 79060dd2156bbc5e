import { z } from "zod";
import type { LedgerEntry, LedgerPage, LedgerQuery } from "../../schemas/routes/usage/ledger.ts";
import { isoTime } from "../core/mod.ts";
import { type Database, sql, type Statement, where } from "../store/mod.ts";
import { addSpent, NOTHING_SPENT, toUsd } from "./money.ts";
import { LEDGER_COLUMNS } from "./rollup.ts";
import { TokenColumns, toTokens } from "./totals.ts";
import type { KeyNames, Spent } from "./types.ts";

const LedgerRow = TokenColumns.extend({
  id: z.string(),
  task_id: z.string(),
  owner: z.string(),
  provider: z.string(),
  model: z.string(),
  started_at: z.number(),
  latency_ms: z.number().nullable(),
  outcome: z.string(),
  cost: z.number().nullable(),
  estimated: z.number(),
  saved: z.number(),
});

// An open row holds the outcome that a crash would leave true.
const NEWEST = LEDGER_COLUMNS.replace(
  "outcome",
  "CASE state WHEN 'open' THEN 'running' ELSE outcome END AS outcome",
);
const WITH_RUNNING = `(SELECT ${LEDGER_COLUMNS} FROM ledger
  UNION ALL SELECT ${NEWEST} FROM attempts) AS calls`;

/** The calls of `owner`, or of everyone, newest task first. */
export async function readLedgerPage(
  db: Database,
  owner: string | undefined,
  query: LedgerQuery,
  names: KeyNames | undefined,
): Promise<LedgerPage> {
  const { limit, running } = query;
  const filter = buildFilter(owner, query);
  const rows = await db.read(
    LedgerRow,
    `SELECT ${LEDGER_COLUMNS} FROM ${running ? WITH_RUNNING : "ledger"} ${filter.sql}
      ORDER BY task_id DESC, id DESC LIMIT ?`,
    ...filter.values,
    limit + 1,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    attempts: rows.slice(0, limit).map((row) => toEntry(row, names)),
    nextCursor: last ? `${last.task_id}.${last.id}` : null,
  };
}

/** What a task's calls cost, each open one as a crash would leave it. `undefined` if it made none. */
export async function readTaskCost(db: Database, taskId: string): Promise<Spent | undefined> {
  const calls = await db.read(
    LedgerRow.pick({ cost: true, estimated: true, saved: true }),
    `SELECT cost, estimated, saved FROM ${WITH_RUNNING} WHERE task_id = ?`,
    taskId,
  );
  if (calls.length === 0) return undefined;
  return calls.reduce<Spent>(
    (sum, call) => addSpent(sum, { ...call, estimated: call.estimated === 1 }),
    NOTHING_SPENT,
  );
}

function buildFilter(owner: string | undefined, query: LedgerQuery): Statement {
  const taskIds = query.taskId?.split(",") ?? [];
  const position = query.cursor?.split(".") ?? [];
  const own = where({ "owner = ?": owner });
  const tests = [own.sql];
  if (taskIds.length > 0) tests.push(`task_id IN (${taskIds.map(() => "?").join(", ")})`);
  if (position.length > 0) tests.push("(task_id, id) < (?, ?)");
  // A literal, so that the partial index `ledger_interrupted` serves.
  if (query.outcome) tests.push("outcome = 'interrupted'");
  return sql(tests.join(" AND "), ...own.values, ...taskIds, ...position);
}

function toEntry(row: z.output<typeof LedgerRow>, names: KeyNames | undefined): LedgerEntry {
  return {
    id: row.id,
    taskId: row.task_id,
    keyId: row.owner,
    keyName: names?.get(row.owner) ?? null,
    provider: row.provider,
    model: row.model,
    startedAt: isoTime(row.started_at),
    latencyMs: row.latency_ms,
    outcome: row.outcome,
    cost: row.cost === null ? null : toUsd(row.cost),
    estimated: row.estimated === 1,
    cacheSavings: toUsd(row.saved),
    tokens: toTokens(row),
  };
}
