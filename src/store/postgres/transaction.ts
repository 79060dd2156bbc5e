import { memoize } from "../../core/mod.ts";
import { type Change, sql, type Statement } from "../database.ts";
import { findPosition, isStatementFault } from "./errors.ts";
import { type Connection, pipeline } from "./pool.ts";

const BEGIN = sql("BEGIN ISOLATION LEVEL READ COMMITTED");
export const COMMIT = sql("COMMIT");
export const ROLLBACK = sql("ROLLBACK");
const BEFORE_GUESS = sql("SAVEPOINT guess");
const UNDO_GUESS = sql("ROLLBACK TO SAVEPOINT guess");
const MOST_GUESSES = 3;

// A node that freezes in a transaction soon loses its locks. Writes find rows by key, and a plan
// made while a table was nearly empty would go on scanning it as it grows.
const SETTINGS = sql(`SELECT set_config('idle_in_transaction_session_timeout', '4s', true),
  set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`);

/**
 * Groups that write shared rows, such as a budget's counters or the schema, take turns. Left to
 * row locks, two nodes would meet those rows in different orders and deadlock under steady load.
 */
const TAKE_TURN = sql("SELECT pg_advisory_xact_lock(hashtext(current_schema()), 1)");
const writesOwnRows = memoize((text) =>
  /^\s*(INSERT INTO|UPDATE|DELETE FROM) (tasks|long_inputs|turns|attempts|routing_decisions)\b/
    .test(text)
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
  if (changes.filter(hasDependents).length < 2) return guardByGuard(connection, opening, changes);
  return await byGuessing(connection, opening, changes) ??
    await guardByGuard(connection, [UNDO_GUESS], changes);
}

/**
 * Sends the whole group in one round trip, guessing that every guard holds. When some did not, as
 * with a spent budget, it starts over with what it saw as the next guess. Gives nothing, and leaves
 * the last guess to be undone, if none proves right.
 */
async function byGuessing(
  connection: Connection,
  opening: readonly Statement[],
  changes: readonly Change[],
): Promise<boolean[] | undefined> {
  let guess = changes.map(() => true);
  for (let round = 0; round < MOST_GUESSES; round++) {
    const start = round === 0 ? [...opening, BEFORE_GUESS] : [UNDO_GUESS];
    const sent = changes.map((change, index) => guess[index] ? change : change.slice(0, 1));
    const results = await pipeline(connection, [...start, ...sent.flat()]).catch(
      (error: unknown) => {
        // The faulty statement may be one that should not have run.
        if (!isStatementFault(error) || findPosition(error) < start.length) throw error;
      },
    );
    if (!results) return undefined;
    let next = start.length;
    const held: boolean[] = [];
    for (const statements of sent) {
      held.push(Boolean(results[next]?.count));
      next += statements.length;
    }
    if (changes.every((change, at) => held[at] === guess[at] || !hasDependents(change))) {
      return held;
    }
    guess = held;
  }
  return undefined;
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
