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

const CHECK = sql("UPDATE store_format SET checks = checks + 1");
const DISK_FULL = "the disk is full";
const STARTS_WORK = /^\s*INSERT INTO (tasks|attempts)\b/;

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
  /** Whether new work is being turned away for lack of room on the disk. */
  #full = false;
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
    await this.write([CHECK]);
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
      this.#setFull(this.#driver.disk?.isLow() === true);
      const group = this.#queue.splice(0, LARGEST_GROUP);
      await this.#commit(this.#full ? refuseNewWork(group) : group);
    } while (this.#queue.length > 0);
    this.#draining = undefined;
  }

  /** `later` holds writes that were taken from the queue and come after this group. */
  async #commit(group: Queued[], later: Queued[] = []): Promise<void> {
    try {
      const changes = group.map(({ change }) => change);
      const applied = await this.#driver.commit(changes, this.#whileInDoubt);
      this.#setAway(undefined);
      group.forEach(({ resolve }, index) => resolve(applied[index] === true));
    } catch (error) {
      if (this.#driver.disk?.isFull(error)) {
        await this.#commitWhatFits([...group, ...later.splice(0)]);
      } else if (!this.#driver.isStatementFault(error)) {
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

  /** On a full disk, a write that does not fit must not keep out the deletions that make room. */
  async #commitWhatFits(group: Queued[]): Promise<void> {
    const waiting: Queued[] = [];
    for (const queued of group) {
      const keeps = queued.outlastsOutage && !this.#closing;
      if (keeps && waiting.length > 0) {
        waiting.push(queued);
        continue;
      }
      await this.#driver.commit([queued.change]).then(
        ([applied]) => queued.resolve(applied === true),
        (error: unknown) => {
          if (this.#driver.isStatementFault(error)) return queued.reject(error);
          this.#setAway(describeError(error));
          if (keeps) waiting.push(queued);
          else queued.reject(storeUnavailable(error));
        },
      );
    }
    // Those that joined meanwhile go first, or a long backlog would keep them out.
    const plain = this.#queue.filter(({ outlastsOutage }) => !outlastsOutage);
    this.#queue = [...plain, ...waiting, ...this.#queue.filter((queued) => queued.outlastsOutage)];
  }

  /** While the fate of one commit is unknown, the writes behind it are refused or kept. */
  readonly #whileInDoubt = (cause: unknown): boolean => {
    this.#turnAway(cause);
    return !this.#closing;
  };

  #turnAway(cause: unknown): void {
    this.#setAway(describeError(cause));
    const error = storeUnavailable(cause);
    this.#queue = this.#queue.filter(({ outlastsOutage, reject }) => {
      if (outlastsOutage && !this.#closing) return true;
      reject(error);
      return false;
    });
  }

  #setAway(cause: string | undefined): void {
    if (!this.#full && this.#away !== (cause !== undefined)) this.#announce(cause);
    this.#away = cause !== undefined;
  }

  #setFull(full: boolean): void {
    if (!this.#away && this.#full !== full) this.#announce(full ? DISK_FULL : undefined);
    this.#full = full;
  }

  #announce(cause: string | undefined): void {
    if (cause === undefined) this.#log.info("the store is back");
    else this.#log.error("the store is unavailable", { error: cause });
  }
}

/** Gives the rest of `group`. */
function refuseNewWork(group: Queued[]): Queued[] {
  return group.filter(({ change, outlastsOutage, reject }) => {
    const isNew = change.some((statement) =>
      statement === CHECK || STARTS_WORK.test(statement.sql)
    );
    if (!isNew || outlastsOutage) return true;
    reject(storeUnavailable(DISK_FULL));
    return false;
  });
}
