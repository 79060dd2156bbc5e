import { z } from "zod";
import type { RoutingSettings } from "../../schemas/config/routing.ts";
import { Decision } from "../../schemas/routes/routing.ts";
import { describeError, HOUR, type Runtime, yieldToRequests } from "../core/mod.ts";
import { type Database, sql, type SqlValue, where } from "../store/mod.ts";

const ROWS_PER_INSERT = 50;
const ROWS_PER_DELETE = 200;

const Body = z.object({ body: z.string() });
const Id = z.object({ id: z.string() });
const Total = z.object({ total: z.number() });

export interface DecisionQuery {
  /** Absent means everyone's. */
  owner?: string | undefined;
  taskId?: string | undefined;
  limit: number;
  offset: number;
}

/** Stores decisions behind the requests' backs. A crash or an outage loses the last few. */
export class DecisionLog {
  readonly #db: Database;
  readonly #runtime: Runtime;
  readonly #settings: () => RoutingSettings["decisions"];
  #pending: Decision[] = [];
  #stored: Promise<unknown> = Promise.resolve();

  constructor(db: Database, runtime: Runtime, settings: () => RoutingSettings["decisions"]) {
    this.#db = db;
    this.#runtime = runtime;
    this.#settings = settings;
  }

  add(decision: Decision): void {
    const { maxCount } = this.#settings();
    // One that is pushed out before the next flush would only be stored to be deleted.
    if (this.#pending.push(decision) > maxCount) this.#pending.shift();
  }

  /** Resolves when all that was added is stored or lost. Never rejects. */
  flush(): Promise<unknown> {
    return this.#stored = this.#stored.then(async () => {
      const due = this.#pending.splice(0);
      while (due.length > 0) {
        await this.#insert(due.splice(0, ROWS_PER_INSERT));
        if (due.length > 0) await yieldToRequests();
      }
    });
  }

  #insert(batch: readonly Decision[]): Promise<unknown> {
    const values: SqlValue[] = [];
    for (const decision of batch) {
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
    const filter = where({
      "owner = ?": query.owner,
      "task_id = ?": query.taskId,
      "created_at > ?": this.#oldestTime(),
      "id > ?": await this.#newestSurplusId(),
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

  /** Deletes what is too old or too many, a batch to a commit. */
  async prune(): Promise<void> {
    const oldest = `SELECT id FROM routing_decisions ORDER BY id LIMIT ${ROWS_PER_DELETE}`;
    const batch = sql(
      `DELETE FROM routing_decisions WHERE id IN (${oldest}) AND (id <= ? OR created_at <= ?)`,
      await this.#newestSurplusId() ?? "",
      this.#oldestTime(),
    );
    while (await this.#db.write([batch])) await yieldToRequests();
  }

  #oldestTime(): number {
    return Math.floor(this.#runtime.clock.now() - this.#settings().keepHours * HOUR);
  }

  async #newestSurplusId(): Promise<string | undefined> {
    const select = "SELECT id FROM routing_decisions ORDER BY id DESC LIMIT 1 OFFSET ?";
    const [surplus] = await this.#db.read(Id, select, this.#settings().maxCount);
    return surplus?.id;
  }
}
