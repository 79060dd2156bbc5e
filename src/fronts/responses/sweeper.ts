import { z } from "zod";
import type { Config } from "../../config/mod.ts";
import { yieldToRequests } from "../../core/mod.ts";
import { type Database, sql, type Statement } from "../../store/mod.ts";

type Limit = Config["limits"]["storedResponseBytes"];

const ROWS_PER_DELETE = 200;
/** What a row takes beside its body, so that many small ones are bounded too. */
const ROW_BYTES = 256;
/** The sizes are added up again whenever this share of a limit has been written. */
const CHECK_SHARE = 1 / 8;

const Held = z.object({ owner: z.string(), bytes: z.coerce.number() });
const Cutoff = z.object({ used_at: z.number(), key: z.string() });

/** Deletes the stored responses that have expired, or that put their owner over its share. */
export class StoreSweeper {
  readonly #db: Database;
  readonly #limit: () => Limit;
  /** Bytes since the last check. */
  #written = 0;
  #trimming: Promise<void> | undefined;

  constructor(db: Database, limit: () => Limit) {
    this.#db = db;
    this.#limit = limit;
  }

  async sweep(oldestTime: number): Promise<void> {
    await this.#delete(sql("used_at <= ?", oldestTime));
    await this.#trim();
  }

  /** A fast writer could fill the disk between two sweeps, so writing also sets off a check. */
  async noteWritten(bytes: number): Promise<void> {
    const { perCaller, overall } = this.#limit();
    this.#written += bytes + ROW_BYTES;
    if (this.#written >= Math.min(perCaller, overall) * CHECK_SHARE) await this.#trim();
  }

  #trim(): Promise<void> {
    return this.#trimming ??= this.#trimOwners().finally(() => this.#trimming = undefined);
  }

  /** Over the overall limit, those who hold most give way first. */
  async #trimOwners(): Promise<void> {
    this.#written = 0;
    const { perCaller, overall } = this.#limit();
    const owners = await this.#db.read(
      Held,
      `SELECT owner, SUM(bytes + ${ROW_BYTES}) AS bytes FROM responses GROUP BY owner ORDER BY 2`,
    );
    let room = overall;
    for (const [place, { owner, bytes }] of owners.entries()) {
      const share = Math.floor(Math.min(perCaller, room / (owners.length - place)));
      room -= Math.min(bytes, share);
      if (bytes > share) await this.#keepNewest(owner, share);
    }
  }

  async #keepNewest(owner: string, bytes: number): Promise<void> {
    const [cutoff] = await this.#db.read(
      Cutoff,
      `SELECT used_at, key FROM (
        SELECT used_at, key, SUM(bytes + ${ROW_BYTES}) OVER (ORDER BY used_at DESC, key DESC) AS newer
        FROM responses WHERE owner = ?
      ) AS sized WHERE newer > CAST(? AS BIGINT) ORDER BY newer LIMIT 1`,
      ...[owner, bytes],
    );
    if (!cutoff) return;
    await this.#delete(
      sql("owner = ? AND (used_at, key) <= (?, ?)", owner, cutoff.used_at, cutoff.key),
    );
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
