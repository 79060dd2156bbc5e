import { SetupError } from "../../core/mod.ts";
import type { Target } from "./connection_url.ts";
import { readCode } from "./errors.ts";
import { closePool, openPool, type Pool, type PoolSettings } from "./pool.ts";

/** Which of two connections asks, in an order that no way of sharing sessions can follow. */
const ASKERS = [0, 0, 1, 0, 1, 1];

/** Connects once, to learn how the server encrypts and whether a connection keeps its session. */
export async function probeServer(
  { tls: [tls = false, ...fallbacks], ...target }: Target,
  node: Pick<PoolSettings, "nodeId" | "secrets">,
): Promise<PoolSettings> {
  const settings = { ...target, ...node, tls };
  const pools = [openPool(settings, { max: 1 }), openPool(settings, { max: 1 })];
  try {
    await refuseSharedSessions(pools);
    return settings;
  } catch (error) {
    if (fallbacks.length === 0 || readCode(error) !== "SSL_NOT_SUPPORTED") throw error;
    return await probeServer({ ...target, tls: fallbacks }, node);
  } finally {
    await Promise.all(pools.map(closePool));
  }
}

async function refuseSharedSessions(pools: Pool[]): Promise<void> {
  const pairs = new Set<string>();
  const sessions = new Set<unknown>();
  for (const asker of ASKERS) {
    // Some proxies give a connection a session of its own once it has changed a setting.
    await pools[asker]?.unsafe("SET lock_timeout TO DEFAULT").simple();
    const [row] = await pools[asker]?.unsafe("SELECT pg_backend_pid() AS id").simple() ?? [];
    pairs.add(`${asker} ${row?.id}`);
    sessions.add(row?.id);
  }
  if (pairs.size === pools.length && sessions.size === pools.length) return;
  throw new SetupError(
    "DATABASE_URL points at a connection pooler in transaction mode, where LISTEN and session " +
      "locks do not work. Connect to PostgreSQL directly, or use the pooler in session mode.",
  );
}
