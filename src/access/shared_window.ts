import { z } from "zod";
import { type Clock, MINUTE } from "../core/mod.ts";
import { type Cluster, type Database, sql } from "../store/mod.ts";
import { type RateEvent, RateWindow } from "./rate_window.ts";

export const RATES_CHANNEL = "rates";

/** A node reports each time it has counted this part of a limit, and so can pass it by no more. */
const REPORT_SHARE = 1 / 20;

const Events = z.object({ events: z.string() })
  .transform(({ events }): unknown => JSON.parse(events))
  .pipe(z.array(z.object({ at: z.number(), amount: z.number() })));

export interface WindowServices {
  db: Database;
  cluster: Cluster;
  clock: Clock;
}

/**
 * A rate window over all the nodes. Each counts in memory, and exchanges counts with the others
 * through the store some twenty times in a full minute. While the store is away it counts alone.
 */
export class SharedWindow {
  readonly #name: string;
  readonly #services: WindowServices;
  readonly #own = new RateWindow();
  #elsewhere: RateEvent[] = [];
  #unreported = 0;
  #exchange: Promise<void> | undefined;

  constructor(name: string, services: WindowServices) {
    this.#name = name;
    this.#services = services;
    this.#begin(this.refresh());
  }

  /** While present, what this node knows is too old to admit by. It never rejects. */
  get exchange(): Promise<void> | undefined {
    return this.#exchange;
  }

  waitMs(limit: number): number {
    return this.#own.waitMs(limit, this.#services.clock.now(), this.#elsewhere);
  }

  /** The returned function takes the amount back. */
  record(amount: number, limit: number): () => void {
    const takeBack = this.#own.record(this.#services.clock.now(), amount);
    this.#unreported += amount;
    if (this.#unreported >= limit * REPORT_SHARE) {
      this.#unreported = 0;
      this.#begin(Promise.resolve(this.#exchange).then(() => this.#report()));
    }
    return takeBack;
  }

  /** Reads what the other nodes, and this one before a restart, have reported. */
  async refresh(): Promise<void> {
    const { db, cluster, clock } = this.#services;
    const select = "SELECT events FROM rate_windows WHERE name = ? AND node <> ?";
    const rows = await db.read(Events, select, this.#name, cluster.nodeId).catch(() => undefined);
    if (rows) this.#elsewhere = rows.flat();
    // Events that lie far ahead were dated before a clock was stepped back.
    this.#elsewhere = this.#elsewhere.filter(({ at }) => at < clock.now() + MINUTE);
  }

  async #report(): Promise<void> {
    const { db, cluster, clock } = this.#services;
    const now = clock.now();
    const stored = await db.write([sql(
      `INSERT INTO rate_windows (name, node, updated_at, events) VALUES (?, ?, ?, ?)
       ON CONFLICT (name, node)
       DO UPDATE SET updated_at = excluded.updated_at, events = excluded.events`,
      this.#name,
      cluster.nodeId,
      now,
      JSON.stringify(this.#own.summarise(now)),
    )]).catch(() => false);
    if (!stored) return;
    cluster.broadcast(RATES_CHANNEL, this.#name);
    await this.refresh();
  }

  #begin(work: Promise<void>): void {
    const exchange = this.#exchange = work.then(() => {
      if (this.#exchange === exchange) this.#exchange = undefined;
    });
  }
}
