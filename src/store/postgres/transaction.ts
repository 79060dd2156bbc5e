import { type Change, sql, type Statement } from "../database.ts";
import { statementCache } from "../statement_cache.ts";
import { isStatementFault } from "./errors.ts";
import { type Connection, pipeline, toQuery } from "./pool.ts";

const BEGIN = sql("BEGIN ISOLATION LEVEL READ COMMITTED");
export const COMMIT = sql("COMMIT");
export const ROLLBACK = sql("ROLLBACK");

// A node that freezes in a transaction soon loses its locks. Writes find rows by key, and a plan
// made while a table was nearly empty would go on scanning it as it grows.
const SETTINGS = sql(`SELECT set_config('idle_in_transaction_session_timeout', '4s', true),
  set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`);

/**
 * Groups that write shared rows, such as a budget's counters or the schema, take turns. Left to
 * row locks, two nodes would meet those rows in different orders and deadlock under steady load.
 */
const TAKE_TURN = sql("SELECT pg_advisory_xact_lock(hashtext(current_schema()), 1)");
const writesOwnRows = statementCache((text) =>
  /^\s*(INSERT INTO|UPDATE|DELETE FROM) (tasks|turns|attempts|routing_decisions)\b/.test(text)
);

/**
 * Begins a transaction and runs `first` and the changes in it, in the order SQLite would. Tells
 * for each change whether its guard held, and leaves the transaction open.
 */
export async function beginWith(
  connection: Connection,
  first: readonly Statement[],
  changes: readonly Change[],
): Promise<boolean[]> {
  const shares = changes.some((change) => change.some(({ sql }) => !writesOwnRows(sql)));
  const opening = [BEGIN, SETTINGS, ...shares ? [TAKE_TURN] : [], ...first];
  if (changes.filter(hasDependents).length > 1) {
    const applied = await allAtOnce(connection, opening, changes);
    if (applied) return applied;
    await toQuery(connection, ROLLBACK);
  }
  return await guardByGuard(connection, opening, changes);
}

/** Guards nearly always hold, so this sends everything. It gives nothing when that was wrong. */
async function allAtOnce(
  connection: Connection,
  opening: readonly Statement[],
  changes: readonly Change[],
): Promise<boolean[] | undefined> {
  try {
    const results = await pipeline(connection, [...opening, ...changes.flat()]);
    let next = opening.length;
    const applied: boolean[] = [];
    for (const change of changes) {
      const held = Boolean(results[next]?.count);
      if (!held && hasDependents(change)) return undefined;
      applied.push(held);
      next += change.length;
    }
    return applied;
  } catch (error) {
    // The faulty statement may be one that should not have run.
    if (isStatementFault(error)) return undefined;
    throw error;
  }
}

/** Stops for an answer after each guard that has dependents. */
async function guardByGuard(
  connection: Connection,
  opening: readonly Statement[],
  changes: readonly Change[],
): Promise<boolean[]> {
  const applied: boolean[] = [];
  let due = opening;
  let guards: Statement[] = [];
  for (const [index, [guard, ...dependents]] of changes.entries()) {
    guards.push(guard);
    if (dependents.length === 0 && index < changes.length - 1) continue;
    const results = await pipeline(connection, [...due, ...guards]);
    for (const { count } of results.slice(due.length)) applied.push(count > 0);
    due = applied.at(-1) ? dependents : [];
    guards = [];
  }
  if (due.length > 0) await pipeline(connection, due);
  return applied;
}

function hasDependents(change: Change): boolean {
  return change.length > 1;
}
