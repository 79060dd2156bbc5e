import postgres from "postgres";
import { memoize, SECOND, type Secrets } from "../../core/mod.ts";
import type { SqlValue, Statement } from "../database.ts";
import type { Target } from "./connection_url.ts";

export type Pool = postgres.Sql;
export type Connection = postgres.ISql;
export type Rows = postgres.RowList<postgres.Row[]>;

export interface PoolSettings extends Omit<Target, "tls"> {
  tls: Target["tls"][number];
  nodeId: string;
  secrets: Secrets;
}

/** How long a connection, a place in the pool or an answer is waited for. */
const PATIENCE_MS = 5 * SECOND;
const TYPE = { boolean: 16, bigint: 20, text: 25, float: 701, numeric: 1700 } as const;
const PREPARED = { prepare: true, simple: false };

/** What a node's connections are called in `pg_stat_activity`. */
export function sessionName(nodeId: string): string {
  return `omniroute-a2a ${nodeId}`;
}

/** Connects when first used, and again whenever a connection has been lost. */
export function openPool(
  { url, tls, passfile, nodeId, secrets }: PoolSettings,
  options: Pick<postgres.Options<never>, "max" | "max_lifetime" | "onnotify" | "onclose">,
): Pool {
  const pool = postgres(url, {
    ssl: tls,
    ...!/[?&]connect_timeout=[1-9]/.test(url) && { connect_timeout: PATIENCE_MS / SECOND },
    queue_timeout: PATIENCE_MS / SECOND,
    query_timeout: PATIENCE_MS / SECOND,
    cancel_timeout: 1,
    backoff: () => 0.2,
    fetch_types: false,
    onnotice: false,
    connection: { application_name: sessionName(nodeId) },
    // Results are read as SQLite gives them.
    types: {
      number: { to: TYPE.bigint, from: [TYPE.bigint, TYPE.numeric], parse: toNumber },
      flag: { to: TYPE.boolean, from: [TYPE.boolean], parse: (text: string) => +(text === "t") },
    },
    ...options,
  });
  if (passfile) Object.assign(pool.options, { passfile });
  if (typeof pool.options.pass === "string") secrets.add(pool.options.pass);
  return pool;
}

export function closePool(pool: Pool): Promise<void> {
  return pool.end({ timeout: 1 });
}

/** A statement in the shared SQL as a query, which is sent when it is awaited. */
export function toQuery(
  connection: Connection,
  { sql, values }: Statement,
): postgres.PendingQuery<postgres.Row[]> {
  const parameters = values.map((value) => toParameter(connection, value));
  return connection.unsafe(translate(sql), parameters, PREPARED);
}

/** Sends the statements in one round trip. Outside a transaction they make one of their own. */
export function pipeline(
  connection: Connection,
  statements: readonly Statement[],
): Promise<Rows[]> {
  return connection.batch(statements.map((statement) => toQuery(connection, statement)));
}

const translate = memoize((text) => {
  let count = 0;
  const numbered = text.replace(
    /'[^']*'|--.*|\?/g,
    (found) => found === "?" ? `$${++count}` : found,
  );
  // Text sorts by its bytes, as in SQLite, whatever the database's locale.
  return /^\s*(CREATE|ALTER) TABLE/.test(text)
    ? numbered.replace(/\bTEXT\b/g, 'TEXT COLLATE "C"')
    : numbered;
});

/** As in SQLite, a parameter's type comes from its value and not from the SQL around it. */
function toParameter(connection: Connection, value: SqlValue): postgres.Parameter | null {
  if (value === null) return null;
  if (value instanceof Uint8Array) return toParameter(connection, new TextDecoder().decode(value));
  // PostgreSQL's text cannot hold a NUL, and one in a caller's filter should just match nothing.
  if (typeof value === "string") {
    return connection.typed(value.replaceAll("\0", "\ufffd"), TYPE.text);
  }
  const whole = typeof value === "bigint" || (Number.isInteger(value) && Math.abs(value) < 2 ** 63);
  return connection.typed(String(value), whole ? TYPE.bigint : TYPE.float);
}

function toNumber(text: string): number | bigint {
  const number = Number(text);
  return Number.isSafeInteger(number) || !/^-?\d+$/.test(text) ? number : BigInt(text);
}
