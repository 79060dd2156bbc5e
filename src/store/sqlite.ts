import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { describeError, memoize, SetupError } from "../core/mod.ts";
import { Checkpointer } from "./checkpointer.ts";
import type { Change, Driver, Statement } from "./database.ts";
import { DiskSpace } from "./disk_space.ts";

export const SQLITE_FILE = "omniroute.db";

// SQLITE_ERROR, TOOBIG, CONSTRAINT, MISMATCH and RANGE. Any other code blames the file or the disk.
const STATEMENT_FAULTS = new Set([1, 18, 19, 20, 25]);
const SQLITE_FULL = 13;

/** One SQLite file in WAL mode. A commit survives a killed process; see docs/deployment.md. */
export class SqliteDriver implements Driver {
  readonly disk = {
    isLow: (): boolean => this.#space.ration(),
    isFull: (error: unknown): boolean => readErrorCode(error) === SQLITE_FULL,
  };
  readonly #lock: Deno.FsFile;
  readonly #db: DatabaseSync;
  readonly #checkpointer: Checkpointer;
  readonly #space: DiskSpace;
  readonly #prepare = memoize((text): StatementSync => this.#db.prepare(text));

  constructor(dataDir: string) {
    this.#lock = lockFolder(dataDir);
    const file = join(dataDir, SQLITE_FILE);
    try {
      this.#db = new DatabaseSync(file);
      this.#db.exec(`
        PRAGMA page_size = 8192; -- each page costs two system calls a commit
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        PRAGMA wal_autocheckpoint = 32768; -- only if the Checkpointer falls behind
        PRAGMA journal_size_limit = 134217728;
      `);
      this.#checkpointer = new Checkpointer(this.#db, file);
      this.#space = new DiskSpace(this.#db, file, this.#checkpointer);
    } catch (error) {
      unlock(this.#lock);
      throw new SetupError(`Cannot open ${file}: ${describeError(error)}`, { cause: error });
    }
  }

  query({ sql, values }: Statement): Promise<unknown[]> {
    return Promise.try(() => this.#prepare(sql).all(...values));
  }

  commit(changes: readonly Change[]): Promise<boolean[]> {
    return Promise.try(() => {
      for (let tries = 1;; tries++) {
        try {
          return this.#transact(changes);
        } catch (error) {
          if (!this.disk.isFull(error)) throw error;
          this.#space.reclaim();
          if (tries === 1) continue;
          if (changes.length === 1) this.#space.noteTooSmall();
          throw error;
        }
      }
    });
  }

  isStatementFault(error: unknown): boolean {
    const code = readErrorCode(error);
    return code === undefined ? this.#db.isOpen : STATEMENT_FAULTS.has(code);
  }

  async close(): Promise<void> {
    await this.#checkpointer.close();
    unlock(this.#lock);
  }

  #transact(changes: readonly Change[]): boolean[] {
    this.#prepare("BEGIN IMMEDIATE").run();
    try {
      const applied = changes.map((change) => this.#apply(change));
      this.#prepare("COMMIT").run();
      if (applied.includes(true)) this.#checkpointer.plan();
      return applied;
    } finally {
      if (this.#db.isTransaction) this.#db.exec("ROLLBACK");
    }
  }

  #apply(change: Change): boolean {
    return change.every(({ sql, values }, index) =>
      this.#prepare(sql).run(...values).changes > 0 || index > 0
    );
  }
}

function readErrorCode(error: unknown): number | undefined {
  return error instanceof Error && "errcode" in error ? Number(error.errcode) & 0xff : undefined;
}

/** Closing is not enough: a child process that is just starting holds a copy of the handle. */
function unlock(lock: Deno.FsFile): void {
  lock.unlockSync();
  lock.close();
}

/** The system releases this lock when the process dies, so a crash leaves nothing to clean up. */
function lockFolder(dataDir: string): Deno.FsFile {
  let lock: Deno.FsFile;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = Deno.openSync(join(dataDir, "lock"), { create: true, write: true });
  } catch (error) {
    throw new SetupError(`Cannot use the data folder ${dataDir}: ${describeError(error)}`);
  }
  if (lock.tryLockSync(true)) return lock;
  lock.close();
  throw new SetupError(
    `Another server is using the data folder ${dataDir}. Give this one its own --data-dir, ` +
      "or set DATABASE_URL to run several processes on PostgreSQL.",
  );
}
