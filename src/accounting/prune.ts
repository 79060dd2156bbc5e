import { DAY, HOUR, MINUTE } from "../core/mod.ts";
import { type Database, sql, type Statement } from "../store/mod.ts";
import { formatDay } from "./periods.ts";

const BATCH_ROWS = 500;
// Bounds one run, so that a long backlog holds up neither other upkeep nor a shutdown.
const MOST_BATCHES = 1_000;

/** How long totals of each span outlast the longest report that reads them. Days are kept. */
const TOTALS_KEPT = [[MINUTE, 2 * HOUR], [HOUR, 3 * DAY]] as const;
const COUNTERS_KEPT = 93 * DAY;

const OLDEST_CALLS = `DELETE FROM ledger WHERE started_at < ? AND (task_id, id) IN (
  SELECT task_id, id FROM ledger ORDER BY task_id, id LIMIT ${BATCH_ROWS})`;

const TOTALS_KEY = "span, scope, facet, bucket, provider, name";
const OLD_TOTALS = `DELETE FROM usage_totals WHERE (${TOTALS_KEY}) IN (
  SELECT ${TOTALS_KEY} FROM usage_totals WHERE span = ? AND bucket < ? LIMIT ${BATCH_ROWS})`;

/** Deletes detail that has grown old. All of it is already part of coarser totals. */
export async function prune(db: Database, now: number, keepDays: number): Promise<void> {
  await inBatches(db, sql(OLDEST_CALLS, Math.floor(now - keepDays * DAY)));
  for (const [span, kept] of TOTALS_KEPT) await inBatches(db, sql(OLD_TOTALS, span, now - kept));
  await db.write([sql("DELETE FROM spend WHERE period < ?", formatDay(now - COUNTERS_KEPT))]);
}

async function inBatches(db: Database, deletion: Statement): Promise<void> {
  for (let batch = 0; batch < MOST_BATCHES; batch++) {
    if (!await db.write([deletion])) return;
  }
}
