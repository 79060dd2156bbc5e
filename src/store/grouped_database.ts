import { setImmediate } from "node:timers";
import type { z } from "zod";
import { describeError, type Log } from "../core/mod.ts";
import {
  type Change,
  type Database,
  type Driver,
  sql,
  type SqlValue,
  storeUnavailable,
} from "./database.ts";

const RETRY_MS = 250;

interface Queued {
  change: Change;
  outlastsOutage: boolean;
  resolve: (applied: boolean) => void;
  reject: (error: unknown) => void;
}

/** Gathers the writes of one turn of the event loop into one transaction. */
export class GroupedDatabase implements Database {
  readonly #driver: Driver;
  readonly #log: Log;
  #queue: Queued[] = [];
  #draining: Promise<void> | undefined;
  #away = false;
  #closing = false;

  constructor(driver: Driver, log: Log) {
    this.#driver = driver;
    this.#log = log;
  }

  async read<Row>(row: z.ZodType<Row>, text: string, ...values: SqlValue[]): Promise<Row[]> {
    const rows = await this.#driver.query({ sql: text, values }).catch((error: unknown) => {
      throw this.#driver.isStatementFault(error) ? error : storeUnavailable(error);
    });
    return rows.map((raw) => row.parse(raw));
  }

  write(change: Change): Promise<boolean> {
    return this.#enqueue(change, false);
  }

  writeEventually(change: Change): Promise<boolean> {
    return this.#enqueue(change, true);
  }

  async check(): Promise<void> {
    await this.write([sql("UPDATE store_format SET checks = checks + 1")]);
  }

  /** Stores what is queued, without waiting out an outage, and closes the driver. */
  async close(): Promise<void> {
    this.#closing = true;
    while (this.#draining) await this.#draining;
    await this.#driver.close();
  }

  #enqueue(change: Change, outlastsOutage: boolean): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ change, outlastsOutage, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async #drain(): Promise<void> {
    do {
      // A real timer: the store's absence does not follow the injected clock.
      await new Promise((go) => this.#away ? setTimeout(go, RETRY_MS) : setImmediate(go));
      const kept = await this.#commit(this.#queue.splice(0));
      if (kept.length > 0) this.#queue = kept.concat(this.#queue);
    } while (this.#queue.length > 0);
    this.#draining = undefined;
  }

  /** Returns the writes that have to be tried again. */
  async #commit(group: Queued[]): Promise<Queued[]> {
    try {
      const applied = await this.#driver.commit(group.map(({ change }) => change));
      if (this.#away) this.#log.info("the store is back");
      this.#away = false;
      group.forEach(({ resolve }, index) => resolve(applied[index] === true));
      return [];
    } catch (error) {
      return this.#driver.isStatementFault(error)
        ? await this.#isolate(group, error)
        : this.#turnAway(group, error);
    }
  }

  /** Commits one by one, so that a faulty statement fails only its own writer. */
  async #isolate(group: Queued[], error: unknown): Promise<Queued[]> {
    if (group.length === 1) {
      group[0]?.reject(error);
      return [];
    }
    for (const [index, queued] of group.entries()) {
      const kept = await this.#commit([queued]);
      if (this.#away) return kept.concat(group.slice(index + 1));
    }
    return [];
  }

  #turnAway(group: Queued[], cause: unknown): Queued[] {
    if (!this.#away) this.#log.error("the store is unavailable", { error: describeError(cause) });
    this.#away = true;
    const error = storeUnavailable(cause);
    return group.filter(({ outlastsOutage, reject }) => {
      if (outlastsOutage && !this.#closing) return true;
      reject(error);
      return false;
    });
  }
}
