import { z } from "zod";
import type { RoutingSettings } from "../../schemas/config/routing.ts";
import { Decision } from "../../schemas/routes/routing.ts";
import { describeError, HOUR, type Runtime, yieldToRequests } from "../core/mod.ts";
import { type Database, sql, type SqlValue, type Statement, where } from "../store/mod.ts";
import type { Shortlist } from "./choosing/mod.ts";

const ROWS_PER_INSERT = 50;
const ROWS_PER_DELETE = 200;
/** A caller that makes this share of its whole log between two saves is busy. */
const BUSY_SHARE = 0.25;

const OLDEST = `SELECT id FROM routing_decisions ORDER BY id LIMIT ${ROWS_PER_DELETE}`;
const OLDEST_OF_OWNER =
  `SELECT id FROM routing_decisions WHERE owner = ? AND id <= ? ORDER BY id LIMIT ${ROWS_PER_DELETE}`;

const Body = z.object({ body: z.string() });
const Id = z.object({ id: z.string() });
const Total = z.object({ total: z.number() });

/** A decision that has not been stored yet. */
export interface PendingDecision extends Omit<Decision, "candidates"> {
  candidates: Shortlist;
}

export interface DecisionQuery {
  /** Absent means everyone's. */
  owner?: string | undefined;
  taskId?: string | undefined;
  limit: number;
  offset: number;
}

/**
 * Stores decisions behind the requests' backs. A crash or an outage loses the last few. Each caller
 * keeps its own newest, however many another makes.
 */
export class DecisionLog {
  readonly #db: Database;
  readonly #runtime: Runtime;
  readonly #settings: () => RoutingSettings["decisions"];
  /** By owner. */
  readonly #pending = new Map<string, PendingDecision[]>();
  /** The owners whose decisions have been stored since their surplus was last deleted. */
  readonly #grown = new Set<string>();
  #stored: Promise<unknown> = Promise.resolve();

  constructor(db: Database, runtime: Runtime, settings: () => RoutingSettings["decisions"]) {
    this.#db = db;
    this.#runtime = runtime;
    this.#settings = settings;
  }

  add(decision: PendingDecision): void {
    const { maxCount } = this.#settings();
    if (maxCount === 0) return;
    // One that is pushed out before the next flush would only be stored to be deleted.
    const pending = this.#pending.getOrInsert(decision.owner, []);
    const oldest = pending.length >= maxCount ? pending.shift() : undefined;
    pending.push(oldest ? overwrite(oldest, decision) : decision);
  }

  /** Resolves when all that was added is stored or lost. Never rejects. */
  flush(): Promise<unknown> {
    return this.#store(() => true);
  }

  /** The same, but for callers so busy that their rows would be replaced before they are pruned. */
  flushQuietCallers(): Promise<unknown> {
    return this.#store((pending) => pending.length < this.#settings().maxCount * BUSY_SHARE);
  }

  #store(isDue: (pending: readonly PendingDecision[]) => boolean): Promise<unknown> {
    return this.#stored = this.#stored.then(async () => {
      const due = [...this.#pending].flatMap(([owner, pending]) => {
        if (!isDue(pending)) return [];
        this.#pending.delete(owner);
        this.#grown.add(owner);
        return pending;
      });
      while (due.length > 0) {
        await this.#insert(due.splice(0, ROWS_PER_INSERT));
        if (due.length > 0) await yieldToRequests();
      }
    });
  }

  #insert(batch: readonly PendingDecision[]): Promise<unknown> {
    const values: SqlValue[] = [];
    for (const pending of batch) {
      const decision: Decision = { ...pending, candidates: pending.candidates.list() };
      const { id, taskId, owner, timestamp } = decision;
      values.push(id, taskId, owner, Date.parse(timestamp), JSON.stringify(decision));
    }
    const insert = "INSERT INTO routing_decisions (id, task_id, owner, created_at, body) VALUES " +
      batch.map(() => "(?, ?, ?, ?, ?)").join(", ");
    return this.#db.write([{ sql: insert, values }]).catch((error: unknown) => {
      const fields = { count: batch.length, error: describeError(error) };
      this.#runtime.log.warn("routing decisions were not stored", fields);
    });
  }

  /** Newest first. */
  async list(query: DecisionQuery): Promise<{ decisions: Decision[]; total: number }> {
    await this.flush();
    // A list is still worth giving while the store cannot be written.
    await this.#trim().catch(() => {});
    const filter = where({
      "owner = ?": query.owner,
      "task_id = ?": query.taskId,
      "created_at > ?": this.#oldestTime(),
    });
    const from = `FROM routing_decisions ${filter.sql}`;
    const page = `SELECT body ${from} ORDER BY id DESC LIMIT ? OFFSET ?`;
    const [rows, [count]] = await Promise.all([
      this.#db.read(Body, page, ...filter.values, query.limit, query.offset),
      this.#db.read(Total, `SELECT COUNT(*) AS total ${from}`, ...filter.values),
    ]);
    const decisions = rows.map(({ body }) => Decision.parse(JSON.parse(body)));
    return { decisions, total: count?.total ?? 0 };
  }

  /** Stores what is pending, and deletes what is too old or too many. */
  async prune(): Promise<void> {
    await this.flush();
    await this.#trim();
    await this.#deleteAll(sql(`id IN (${OLDEST}) AND created_at <= ?`, this.#oldestTime()));
  }

  async #trim(): Promise<void> {
    const select =
      "SELECT id FROM routing_decisions WHERE owner = ? ORDER BY id DESC LIMIT 1 OFFSET ?";
    for (const owner of [...this.#grown]) {
      this.#grown.delete(owner);
      const [surplus] = await this.#db.read(Id, select, owner, this.#settings().maxCount);
      if (surplus) await this.#deleteAll(sql(`id IN (${OLDEST_OF_OWNER})`, owner, surplus.id));
    }
  }

  /** A batch to a commit. */
  async #deleteAll(batch: Statement): Promise<void> {
    const deletion = sql(`DELETE FROM routing_decisions WHERE ${batch.sql}`, ...batch.values);
    while (await this.#db.write([deletion])) await yieldToRequests();
  }

  #oldestTime(): number {
    return Math.floor(this.#runtime.clock.now() - this.#settings().keepHours * HOUR);
  }
}

/**
 * A busy caller's decisions wait long enough to reach the old generation, and are then pushed out.
 * Using their objects again halves the full collections under load.
 */
function overwrite(old: PendingDecision, fresh: PendingDecision): PendingDecision {
  const { candidates, attempts } = old;
  candidates.copy(fresh.candidates);
  attempts.length = fresh.attempts.length;
  for (const [at, attempt] of fresh.attempts.entries()) {
    attempts[at] = Object.assign(attempts[at] ?? {}, attempt);
  }
  return Object.assign(old, fresh, { candidates, attempts });
}
