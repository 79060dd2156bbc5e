import { z } from "zod";
import { type Budget, newId } from "../core/mod.ts";
import { type Change, type Cluster, type Database, sql, type Statement } from "../store/mod.ts";
import { NO_USAGE } from "./charge.ts";
import { StoredAmount, toLimit } from "./money.ts";
import { namePeriod } from "./periods.ts";
import { FOLD } from "./rollup.ts";
import type { Charge, Picodollars } from "./types.ts";

/** A call's row, and the key's counters that it belongs to. */
interface RowKey {
  id: string;
  owner: string;
  day: string;
}

export interface OpenCall extends RowKey {
  taskId: string;
  provider: string;
  model: string;
  startedAt: number;
}

const OPEN = `INSERT INTO attempts (id, task_id, owner, provider, model, started_at, node, day,
  reserved, cost, input_tokens, output_tokens) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const REVISE = "UPDATE attempts SET cost = ?, output_tokens = ? WHERE id = ? AND state = 'open'";
const SETTLE = `UPDATE attempts SET state = 'settled', outcome = ?, latency_ms = ?, cost = ?,
  estimated = ?, saved = ?, input_tokens = ?, cache_read_tokens = ?, cache_write_tokens = ?,
  output_tokens = ?, reasoning_tokens = ? WHERE id = ? AND state = 'open'`;
const ABANDON = "UPDATE attempts SET state = 'settled' WHERE id = ? AND state = 'open'";

const RESERVE = `INSERT INTO spend (owner, period, spent, reserved) VALUES (?, ?, 0, ?)
  ON CONFLICT (owner, period) DO UPDATE SET reserved = spend.reserved + excluded.reserved`;
const RESERVE_WITHIN = `${RESERVE} WHERE spend.spent + spend.reserved + excluded.reserved <= ?`;
const RELEASE = `UPDATE spend
  SET reserved = spend.reserved - attempts.reserved, spent = spent + COALESCE(attempts.cost, 0)
  FROM attempts WHERE attempts.id = ? AND spend.owner = ? AND spend.period IN (?, ?)`;

const Counters = z.object({ spent: StoredAmount, reserved: StoredAmount });
const NodeRow = z.object({ node: z.string() });
const OpenRow = z.object({
  id: z.string(),
  owner: z.string(),
  day: z.string(),
  reserved: z.number(),
});

/** Writes each call down before it is made, and closes its row exactly once. */
export class Ledger {
  readonly #db: Database;
  readonly #cluster: Cluster;

  constructor(db: Database, cluster: Cluster) {
    this.#db = db;
    this.#cluster = cluster;
  }

  /** Stores a call that reserves nothing. Its cost reaches the key's counters with a fold. */
  open(call: OpenCall, ifInterrupted: Charge): Promise<boolean> {
    return this.#db.write([this.#insert(call, 0, ifInterrupted)]);
  }

  /** Stores a call if `budget` has room for `amount` and `keptFree`, which must not exceed it. */
  openWithin(
    budget: Budget,
    keptFree: Picodollars,
    call: OpenCall,
    amount: Picodollars,
    ifInterrupted: Charge,
  ): Promise<boolean> {
    const { owner, day } = call;
    const limit = BigInt(toLimit(budget) - keptFree);
    // Both periods are counted, so that a budget can be changed from one to the other.
    const other = namePeriod(day, budget.period === "day" ? "month" : "day");
    return this.#db.write([
      sql(RESERVE_WITHIN, owner, namePeriod(day, budget.period), BigInt(amount), limit),
      sql(RESERVE, owner, other, BigInt(amount)),
      this.#insert(call, amount, ifInterrupted),
    ]);
  }

  /** Changes what stands for an open call if this node dies. */
  revise(call: RowKey, { cost, usage }: Charge): Promise<boolean> {
    return this.#db.write([sql(REVISE, cost, usage.output, call.id)]);
  }

  settle(
    call: RowKey,
    reserved: boolean,
    outcome: string,
    latencyMs: number,
    charge: Charge,
  ): Promise<boolean> {
    return this.#db.writeEventually(
      close(settleRow(call, outcome, latencyMs, charge), call, reserved),
    );
  }

  /** Adds, as a row of its own, what a call cost beyond the estimate at which it was closed. */
  async correct(call: OpenCall, estimate: Charge, actual: Charge): Promise<void> {
    const cost = (actual.cost ?? 0) - (estimate.cost ?? 0);
    if (cost <= 0) return;
    const output = Math.max(0, actual.usage.output - estimate.usage.output);
    const rest = { cost, estimated: actual.estimated, saved: 0, usage: { ...NO_USAGE, output } };
    const row = { ...call, id: newId() };
    await this.#db.writeEventually([
      this.#insert(row, 0, rest),
      settleRow(row, "correction", null, rest),
    ]);
  }

  /** Settles the calls of nodes that have died, at the estimates they left. Returns how many. */
  async settleOrphans(): Promise<number> {
    const busy = await this.#db.read(
      NodeRow,
      "SELECT DISTINCT node FROM attempts WHERE state = 'open'",
    );
    let count = 0;
    for (const node of await this.#cluster.deadAmong(busy.map(({ node }) => node))) {
      const orphans = await this.#db.read(
        OpenRow,
        "SELECT id, owner, day, reserved FROM attempts WHERE state = 'open' AND node = ?",
        node,
      );
      const settled = await Promise.all(
        orphans.map((orphan) =>
          this.#db.write(close(sql(ABANDON, orphan.id), orphan, orphan.reserved > 0))
        ),
      );
      count += settled.filter(Boolean).length;
    }
    return count;
  }

  /** Moves every settled call, of any node, into the ledger and the totals. */
  async fold(): Promise<void> {
    await this.#db.write(FOLD);
  }

  /** What a key has spent and reserved in a day or a month, in picodollars. */
  async readCounters(owner: string, period: string): Promise<z.output<typeof Counters>> {
    const [row] = await this.#db.read(
      Counters,
      `SELECT CAST(spent AS TEXT) AS spent, CAST(reserved AS TEXT) AS reserved
        FROM spend WHERE owner = ? AND period = ?`,
      owner,
      period,
    );
    return row ?? { spent: 0n, reserved: 0n };
  }

  #insert(call: OpenCall, reserved: Picodollars, { cost, usage }: Charge): Statement {
    const { id, taskId, owner, provider, model, startedAt, day } = call;
    const values = [id, taskId, owner, provider, model, startedAt, this.#cluster.nodeId, day];
    return sql(OPEN, ...values, reserved, cost, usage.input, usage.output);
  }
}

function settleRow(
  { id }: RowKey,
  outcome: string,
  latencyMs: number | null,
  { cost, estimated, saved, usage }: Charge,
): Statement {
  const { input, cacheRead, cacheWrite, output, reasoning } = usage;
  const values = [outcome, latencyMs, cost, Number(estimated), saved];
  values.push(input, cacheRead, cacheWrite, output, reasoning, id);
  return { sql: SETTLE, values };
}

function close(guard: Statement, { id, owner, day }: RowKey, reserved: boolean): Change {
  return reserved ? [guard, sql(RELEASE, id, owner, day, namePeriod(day, "month"))] : [guard];
}
