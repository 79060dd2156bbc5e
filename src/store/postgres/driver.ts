import { setTimeout as delay } from "node:timers/promises";
import { DAY } from "../../core/mod.ts";
import { type Change, type Driver, sql, type Statement, type WhileInDoubt } from "../database.ts";
import { isStatementFault, isWorthRetrying, withoutAddress } from "./errors.ts";
import { closePool, openPool, type Pool, type PoolSettings, toQuery } from "./pool.ts";
import { beginWith, COMMIT, ROLLBACK } from "./transaction.ts";

const READ_CONNECTIONS = 4;
const MOST_ATTEMPTS = 4;
const ASK_AGAIN_MS = 250;
const RECEIPTS_KEPT_MS = 30 * DAY;

const ADD_RECEIPT = `INSERT INTO receipts (node, serial, written_at) VALUES (?, ?, ?)
  ON CONFLICT (node) DO UPDATE SET written_at = excluded.written_at`;
const WRITE_RECEIPT = `${ADD_RECEIPT}, serial = excluded.serial`;
// A write, so that it waits for a transaction that is still open and the answer is final.
const READ_RECEIPT = `${ADD_RECEIPT} RETURNING serial`;

/** One connection for the grouped commits, which run one at a time, and a few for reads. */
export class PostgresDriver implements Driver {
  readonly isStatementFault = isStatementFault;
  readonly #nodeId: string;
  readonly #readers: Pool;
  readonly #writer: Pool;
  #serial = 0;

  constructor(settings: PoolSettings) {
    this.#nodeId = settings.nodeId;
    this.#readers = openPool(settings, { max: READ_CONNECTIONS });
    this.#writer = openPool(settings, { max: 1 });
  }

  query(statement: Statement): Promise<unknown[]> {
    return retrying(() => toQuery(this.#readers, statement));
  }

  commit(changes: readonly Change[], whileInDoubt?: WhileInDoubt): Promise<boolean[]> {
    return retrying(() => this.#transact(changes, whileInDoubt));
  }

  /** Deletes the receipts of nodes that stopped long ago. */
  async forgetOldReceipts(): Promise<void> {
    const cutoff = Date.now() - RECEIPTS_KEPT_MS;
    await this.commit([[sql("DELETE FROM receipts WHERE written_at < ?", cutoff)]]);
  }

  async close(): Promise<void> {
    await Promise.all([closePool(this.#readers), closePool(this.#writer)]);
  }

  async #transact(changes: readonly Change[], whileInDoubt?: WhileInDoubt): Promise<boolean[]> {
    const receipt = sql(WRITE_RECEIPT, this.#nodeId, ++this.#serial, Date.now());
    const connection = await this.#writer.reserve();
    let applied: boolean[] | undefined;
    try {
      applied = await beginWith(connection, whileInDoubt ? [receipt] : [], changes);
      await toQuery(connection, COMMIT);
      connection.release();
      return applied;
    } catch (error) {
      // When this fails too the connection is gone, which rolls back just as well.
      await toQuery(connection, ROLLBACK).catch(() => {});
      connection.release();
      if (applied && whileInDoubt && await this.#wasCommitted(whileInDoubt)) return applied;
      throw error;
    }
  }

  /**
   * Finds out what became of a COMMIT that got no answer. `pg_xact_status` cannot tell: after a
   * crash or a failover, the transaction's id may have been given to another.
   */
  async #wasCommitted(whileInDoubt: WhileInDoubt): Promise<boolean> {
    for (;;) {
      try {
        const [receipt] = await toQuery(
          this.#writer,
          sql(READ_RECEIPT, this.#nodeId, 0, Date.now()),
        );
        return receipt?.serial === this.#serial;
      } catch (error) {
        if (!whileInDoubt(withoutAddress(error))) {
          throw new Error("the server stopped before PostgreSQL confirmed the last write");
        }
        await delay(ASK_AGAIN_MS);
      }
    }
  }
}

async function retrying<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1;; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt === MOST_ATTEMPTS || !isWorthRetrying(error)) throw withoutAddress(error);
    }
  }
}
