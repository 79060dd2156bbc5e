import { z } from "zod";
import type { LedgerEntry, LedgerPage, LedgerQuery } from "../../schemas/routes/usage.ts";
import { isoTime } from "../core/mod.ts";
import { type Database, where } from "../store/mod.ts";
import { toUsd } from "./money.ts";
import { LEDGER_COLUMNS } from "./rollup.ts";
import { TokenColumns, toTokens } from "./totals.ts";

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
}).transform((row): LedgerEntry => ({
  id: row.id,
  taskId: row.task_id,
  keyId: row.owner,
  provider: row.provider,
  model: row.model,
  startedAt: isoTime(row.started_at),
  latencyMs: row.latency_ms,
  outcome: row.outcome,
  cost: row.cost === null ? null : toUsd(row.cost),
  estimated: row.estimated === 1,
  tokens: toTokens(row),
}));

/** The calls of `owner`, or of everyone, newest task first. */
export async function readLedgerPage(
  db: Database,
  owner: string | undefined,
  { taskId, limit, cursor }: LedgerQuery,
): Promise<LedgerPage> {
  const filter = where({ "owner = ?": owner, "task_id = ?": taskId });
  const position = cursor?.split(".") ?? [];
  const rows = await db.read(
    LedgerRow,
    `SELECT ${LEDGER_COLUMNS} FROM ledger ${filter.sql}
      ${cursor ? "AND (task_id, id) < (?, ?)" : ""} ORDER BY task_id DESC, id DESC LIMIT ?`,
    ...filter.values,
    ...position,
    limit + 1,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { attempts: rows.slice(0, limit), nextCursor: last ? `${last.taskId}.${last.id}` : null };
}
