import type { z } from "zod";
import { AgentError, describeError, SECOND } from "../core/mod.ts";

/** Bytes are text in UTF-8, whose place in the SQL is `CAST(? AS TEXT)`. */
export type SqlValue = string | Uint8Array | number | bigint | null;

/** SQL that runs on both SQLite and PostgreSQL, with `?` for each value. */
export interface Statement {
  sql: string;
  values: SqlValue[];
}

/**
 * Statements that are stored together or not at all. The first is the guard: when it changes no
 * row, the others do not run. That is how compare-and-set and "exactly once" are written.
 */
export type Change = readonly [guard: Statement, ...dependents: Statement[]];

/** Hears why the outcome of a commit is still unknown, and says whether to go on asking. */
export type WhileInDoubt = (cause: unknown) => boolean;

/** What an engine supplies. */
export interface Driver {
  query(statement: Statement): Promise<unknown[]>;
  /**
   * Runs the changes in order in one transaction, and tells for each whether its guard held. When
   * it rejects, nothing was stored, unless the answer to the commit itself was lost and
   * `whileInDoubt` is absent or gave up.
   */
  commit(changes: readonly Change[], whileInDoubt?: WhileInDoubt): Promise<boolean[]>;
  /** Whether `error` is the fault of one statement, rather than of the connection or the disk. */
  isStatementFault(error: unknown): boolean;
  /** For an engine that shares this machine's disk. */
  disk?: {
    /** Whether the room that is left must be kept for work that has begun. */
    isLow(): boolean;
    /** Whether `error` says that a commit did not fit. */
    isFull(error: unknown): boolean;
  };
  close(): Promise<void>;
}

export interface Database {
  /** Reads committed rows, checked against `row`. */
  read<Row>(row: z.ZodType<Row>, sql: string, ...values: SqlValue[]): Promise<Row[]>;
  /**
   * Joins the next grouped commit. Resolves once committed, with whether the guard held. Rejects
   * with an "unavailable" error, having stored nothing, while the store is away.
   */
  write(change: Change): Promise<boolean>;
  /**
   * Like `write`, for facts that must not be lost: while the store is away the change stays
   * queued, and it is stored before any change that was queued after it.
   */
  writeEventually(change: Change): Promise<boolean>;
  /** Resolves when the store can be both read and written. */
  check(): Promise<void>;
}

export function sql(text: string, ...values: SqlValue[]): Statement {
  return { sql: text, values };
}

/** A `WHERE` clause from the conditions whose value is not `undefined`; each has one `?`. */
export function where(conditions: Record<string, SqlValue | undefined>): Statement {
  const used = Object.entries(conditions)
    .flatMap(([test, value]) => value === undefined ? [] : [{ test, value }]);
  const tests = used.map(({ test }) => test).join(" AND ");
  return sql(`WHERE ${tests || "1 = 1"}`, ...used.map(({ value }) => value));
}

export function storeUnavailable(cause: unknown): AgentError {
  const message = `The store is unavailable (${describeError(cause)}). Try again shortly.`;
  return new AgentError("unavailable", message, { retryAfterMs: SECOND, cause });
}
