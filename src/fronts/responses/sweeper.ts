import { z } from "zod";
import type { Config } from "../../config/mod.ts";
import { describeError, type Log, yieldToRequests } from "../../core/mod.ts";
import { type Database, sql, type Statement } from "../../store/mod.ts";

type Limit = Config["limits"]["storedResponseBytes"];

const ROWS_PER_DELETE = 200;
/** Adding up this many takes a few milliseconds. */
const MANY_ROWS = 10_000;
/** What a row takes beside its body, so that many small ones are bounded too. */
const ROW_BYTES = 256;
/** The sizes are added up again whenever this share of a limit has been written. */
const CHECK_SHARE = 1 / 8;

const Held = z.object({ owner: z.string(), bytes: z.coerce.number(), rows: z.coerce.number() });
type Held = z.output<typeof Held>;
const Row = z.object({ used_at: z.number(), key: z.string(), bytes: z.number() });

/** Deletes the stored responses that have expired, or that put their owner over its share. */
export class StoreSweeper {
  readonly #db: Database;
  readonly #log: Log;
  readonly #limit: () => Limit;
  /** Bytes since the last check. */
  #written = 0;
  #trimming: Promise<void> | undefined;

  constructor(db: Database, log: Log, limit: () => Limit) {
    this.#db = db;
    this.#log = log;
    this.#limit = limit;
  }

  async sweep(oldestTime: number): Promise<void> {
    await this.#delete(sql("used_at <= ?", oldestTime));
    await this.#trim();
  }

  /**
   * A fast writer could fill the disk between two sweeps, so writing also sets off a check. A
   * writer waits for it only when the one before is still running.
   */
  async noteWritten(bytes: number): Promise<void> {
    const { perCaller, overall } = this.#limit();
    this.#written += bytes + ROW_BYTES;
    if (this.#written < Math.min(perCaller, overall) * CHECK_SHARE) return;
    await this.#trimming?.catch(() => {});
    this.#trim().catch((error: unknown) => {
      this.#log.warn("cannot trim stored responses", { error: describeError(error) });
    });
  }

  #trim(): Promise<void> {
    return this.#trimming ??= this.#trimOwners().finally(() => this.#trimming = undefined);
  }

  /** Over the overall limit, those who hold most give way first. */
  async #trimOwners(): Promise<void> {
    this.#written = 0;
    const { perCaller, overall } = this.#limit();
    const owners = (await this.#measureOwners()).sort((a, b) => a.bytes - b.bytes);
    let room = overall;
    for (const [place, { owner, bytes }] of owners.entries()) {
      const share = Math.floor(Math.min(perCaller, room / (owners.length - place)));
      room -= Math.min(bytes, share);
      if (bytes > share) await this.#deleteOldest(owner, bytes - share);
    }
  }

  /** One owner at a time, so that requests are served in between. */
  async #measureOwners(): Promise<Held[]> {
    const owners: Held[] = [];
    for (;;) {
      const last = owners.at(-1)?.owner;
      const [next] = await this.#db.read(
        Held,
        `SELECT owner, SUM(bytes + ${ROW_BYTES}) AS bytes, COUNT(*) AS "rows" FROM responses
         WHERE owner = (SELECT MIN(owner) FROM responses WHERE owner ${
          last === undefined ? ">=" : ">"
        } ?)
         GROUP BY owner`,
        last ?? "",
      );
      if (!next) return owners;
      if (owners.push(next) % 100 === 0 || next.rows >= MANY_ROWS) await yieldToRequests();
    }
  }

  async #deleteOldest(owner: string, excessBytes: number): Promise<void> {
    const select = `SELECT used_at, key, bytes FROM responses WHERE owner = ?
      ORDER BY used_at, key LIMIT ${ROWS_PER_DELETE}`;
    let left = excessBytes;
    while (left > 0) {
      const oldest = await this.#db.read(Row, select, owner);
      const last = oldest.find(({ bytes }) => (left -= bytes + ROW_BYTES) <= 0) ?? oldest.at(-1);
      if (!last) return;
      await this.#delete(
        sql("owner = ? AND (used_at, key) <= (?, ?)", owner, last.used_at, last.key),
      );
    }
  }

  async #delete(condition: Statement): Promise<void> {
    const some = sql(
      "DELETE FROM responses WHERE (owner, key) IN " +
        `(SELECT owner, key FROM responses WHERE ${condition.sql} LIMIT ${ROWS_PER_DELETE})`,
      ...condition.values,
    );
    while (await this.#db.write([some])) await yieldToRequests();
  }
}
