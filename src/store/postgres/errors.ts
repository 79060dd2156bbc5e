import postgres from "postgres";
import { describeError } from "../../core/mod.ts";

// SQLSTATE classes: unsupported, cardinality, data, constraint, syntax or rights, and size limits.
const STATEMENT_FAULT = /^(0A|21|22|23|42|54)...$|^(UNDEFINED_VALUE|MAX_PARAMETERS_EXCEEDED)$/;
// A serialization failure, a deadlock, and a connection that was closed under a transaction.
const WORTH_RETRYING = /^(40001|40P01|25P03|57P01|CONNECTION_CLOSED)$/;

export function readCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function isStatementFault(error: unknown): boolean {
  return STATEMENT_FAULT.test(readCode(error));
}

export function isWorthRetrying(error: unknown): boolean {
  return WORTH_RETRYING.test(readCode(error));
}

/** Which statement of a pipeline failed. */
export function findPosition(error: unknown): number {
  return error instanceof postgres.PostgresError ? error.index ?? 0 : 0;
}

/** Callers see the message, so a network error loses the database's address. */
export function withoutAddress(error: unknown): unknown {
  if (error instanceof postgres.PostgresError || isStatementFault(error)) return error;
  const reason = readCode(error) || describeError(error);
  return new Error(`no answer from PostgreSQL: ${reason}`, { cause: error });
}
