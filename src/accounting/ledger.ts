import { z } from "zod";
import { type Budget, DAY } from "../core/mod.ts";
import { type Change, type Cluster, type Database, sql, type Statement } from "../store/mod.ts";
import { StoredAmount, toPicodollars } from "./money.ts";
import { dayOf, periodOf, startOf } from "./periods.ts";
import { FOLD } from "./rollup.ts";
import type { Charge, Picodollars } from "./types.ts";

/** A call's claim on its key's counters. */
interface Hold {
  owner: string;
  day: string;
  /** 0 when no key budget applies; the cost then reaches the counters with the next fold. */
  reserved: Picodollars;
}

export interface Attempt extends Hold {
  id: string;
  taskId: string;
  provider: string;
  model: string;
  startedAt: number;
}

/** A key's counters for one period, in picodollars. */
export interface Balance {
  spent: bigint;
  reserved: bigint;
}

// Leaves room in a BIGINT for the sums that are compared with it.
const LARGEST_LIMIT = 9e18;

const OPEN = `INSERT INTO attempts (id, task_id, owner, provider, model, started_at, node, day,
  reserved, cost, input_tokens, output_tokens) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const SETTLE = `UPDATE attempts SET state = 'settled', outcome = ?, latency_ms = ?, cost = ?,
  estimated = ?, input_tokens = ?, cache_read_tokens = ?, cache_write_tokens = ?,
  output_tokens = ?, reasoning_tokens = ? WHERE id = ? AND state = 'open'`;
const RESERVE = `INSERT INTO spend (owner, period, spent, reserved) VALUES (?, ?, 0, ?)
  ON CONFLICT (owner, period) DO UPDATE SET reserved = spend.reserved + excluded.reserved`;
const RESERVE_WITHIN = `${RESERVE} WHERE spend.spent + spend.reserved + excluded.reserved <= ?`;
const RELEASE = `UPDATE spend SET reserved = reserved - ?, spent = spent + ?
  WHERE owner = ? AND period IN (?, ?)`;

const BalanceRow = z.object({ spent: StoredAmount, reserved: StoredAmount });
const NodeRow = z.object({ node: z.string() });
const OpenRow = z.object({
  id: z.string(),
  owner: z.string(),
  day: z.string(),
  reserved: z.number(),
  cost: z.number().nullable(),
});

export function limitOf(budget: Budget): bigint {
  return BigInt(Math.min(toPicodollars(budget.usd), LARGEST_LIMIT));
}

/** Writes each call down before it is made, and closes its row exactly once. */
export class Ledger {
  readonly #db: Database;
  readonly #cluster: Cluster;
  /** Owners whose spending from before they had a budget is known to be in their counters. */
  readonly #caughtUp = new Set<string>();
  #today = { start: NaN, name: "" };

  constructor(db: Database, cluster: Cluster) {
    this.#db = db;
    this.#cluster = cluster;
  }

  /** `dayOf`, without formatting a date for every call. */
  dayAt(time: number): string {
    const start = startOf(time, DAY);
    if (start !== this.#today.start) this.#today = { start, name: dayOf(time) };
    return this.#today.name;
  }

  /** Stores a call that takes nothing from a key's budget. */
  open(attempt: Attempt, ifInterrupted: Charge): Promise<boolean> {
    this.#caughtUp.delete(attempt.owner);
    return this.#db.write([this.#openRow(attempt, ifInterrupted)]);
  }

  /** Stores a call if `budget` has room for its reservation, which must not exceed the limit. */
  async openWithin(budget: Budget, attempt: Attempt, ifInterrupted: Charge): Promise<boolean> {
    const { owner, day } = attempt;
    if (!this.#caughtUp.has(owner)) {
      await this.fold();
      this.#caughtUp.add(owner);
    }
    const amount = BigInt(attempt.reserved);
    // Both periods are counted, so that the budget can be changed from one to the other.
    const otherPeriod = periodOf(day, budget.period === "day" ? "month" : "day");
    return this.#db.write([
      sql(RESERVE_WITHIN, owner, periodOf(day, budget.period), amount, limitOf(budget)),
      sql(RESERVE, owner, otherPeriod, amount),
      this.#openRow(attempt, ifInterrupted),
    ]);
  }

  settle(attempt: Attempt, outcome: string, latencyMs: number, charge: Charge): Promise<boolean> {
    const { input, cacheRead, cacheWrite, output, reasoning } = charge.usage;
    const values = [outcome, latencyMs, charge.cost, Number(charge.estimated)];
    values.push(input, cacheRead, cacheWrite, output, reasoning, attempt.id);
    return this.#db.writeEventually(closing({ sql: SETTLE, values }, attempt, charge.cost));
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
        "SELECT id, owner, day, reserved, cost FROM attempts WHERE state = 'open' AND node = ?",
        node,
      );
      const settled = await Promise.all(orphans.map((orphan) => {
        const guard = "UPDATE attempts SET state = 'settled' WHERE id = ? AND state = 'open'";
        return this.#db.write(closing(sql(guard, orphan.id), orphan, orphan.cost));
      }));
      count += settled.filter(Boolean).length;
    }
    return count;
  }

  /** Moves every settled call, of any node, into the ledger and the totals. */
  async fold(): Promise<void> {
    await this.#db.write(FOLD);
  }

  async balance(owner: string, budget: Budget, time: number): Promise<Balance> {
    const [row] = await this.#db.read(
      BalanceRow,
      `SELECT CAST(spent AS TEXT) AS spent, CAST(reserved AS TEXT) AS reserved
        FROM spend WHERE owner = ? AND period = ?`,
      owner,
      periodOf(this.dayAt(time), budget.period),
    );
    return row ?? { spent: 0n, reserved: 0n };
  }

  #openRow(attempt: Attempt, { cost, usage }: Charge): Statement {
    const { id, taskId, owner, provider, model, startedAt, day, reserved } = attempt;
    const values = [id, taskId, owner, provider, model, startedAt, this.#cluster.nodeId, day];
    return sql(OPEN, ...values, reserved, cost, usage.input, usage.output);
  }
}

function closing(guard: Statement, { owner, day, reserved }: Hold, cost: number | null): Change {
  if (reserved === 0) return [guard];
  const month = periodOf(day, "month");
  return [guard, sql(RELEASE, BigInt(reserved), BigInt(cost ?? 0), owner, day, month)];
}
