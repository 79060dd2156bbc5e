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
/** Keeps the backlog of an outage from becoming one transaction too long to finish in time. */
const LARGEST_GROUP = 1_000;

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
      await this.#commit(this.#queue.splice(0, LARGEST_GROUP));
    } while (this.#queue.length > 0);
    this.#draining = undefined;
  }

  /** `later` holds writes that were taken from the queue and come after this group. */
  async #commit(group: Queued[], later: Queued[] = []): Promise<void> {
    try {
      const changes = group.map(({ change }) => change);
      const applied = await this.#driver.commit(changes, this.#whileInDoubt);
      if (this.#away) this.#log.info("the store is back");
      this.#away = false;
      group.forEach(({ resolve }, index) => resolve(applied[index] === true));
    } catch (error) {
      if (!this.#driver.isStatementFault(error)) {
        this.#queue = [...group, ...later.splice(0), ...this.#queue];
        this.#turnAway(error);
      } else if (group.length === 1) {
        group[0]?.reject(error);
      } else {
        // One by one, so that a faulty statement fails only its own writer.
        while (group.length > 0) await this.#commit(group.splice(0, 1), group);
      }
    }
  }

  /** The group in doubt has to wait for the truth. The writes behind it need not. */
  readonly #whileInDoubt = (cause: unknown): boolean => {
    this.#turnAway(cause);
    return !this.#closing;
  };

  #turnAway(cause: unknown): void {
    if (!this.#away) this.#log.error("the store is unavailable", { error: describeError(cause) });
    this.#away = true;
    const error = storeUnavailable(cause);
    this.#queue = this.#queue.filter(({ outlastsOutage, reject }) => {
      if (outlastsOutage && !this.#closing) return true;
      reject(error);
      return false;
    });
  }
}
