import { DatabaseSync } from "node:sqlite";
import { SECOND } from "../core/mod.ts";

// A shorter pause leaves less to copy while requests wait, but 100 ms costs 4% more processor time.
const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = SECOND;
/** A slow disk gets longer pauses, so that waiting for it takes no more than this share of time. */
const STALL_SHARE = 0.02;

/**
 * Moves SQLite's write-ahead log into its file without making requests wait for the disk.
 *
 * A checkpoint flushes both files on the calling thread, which under load stalls everything for
 * 100 ms and more. So the files are flushed in the background first. SQLite still does all its own
 * flushing, and finds little left; nothing here can make a commit less safe.
 */
export class Checkpointer {
  readonly #db: DatabaseSync;
  readonly #reader: DatabaseSync;
  readonly #file: Deno.FsFile;
  readonly #log: Deno.FsFile;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #running: Promise<void> | undefined;
  #closed = false;
  #pauseMs = SHORTEST_PAUSE_MS;

  constructor(db: DatabaseSync, path: string) {
    this.#db = db;
    this.#reader = new DatabaseSync(path, { readOnly: true });
    // The log exists only after the first read.
    db.exec("PRAGMA user_version");
    this.#file = Deno.openSync(path, { write: true });
    this.#log = Deno.openSync(`${path}-wal`, { write: true });
  }

  /** Call after each commit. */
  plan(): void {
    if (this.#timer !== undefined || this.#closed) return;
    this.#timer = setTimeout(async () => {
      await this.#running;
      this.#timer = undefined;
      // If the disk is failing, the next commit says so.
      if (!this.#closed) this.#running = this.#checkpoint().catch(() => {});
    }, this.#pauseMs);
  }

  /** Gives the log's space back to the disk at once, stalling if it must. Says whether it did. */
  emptyLog(): boolean {
    if (this.#log.statSync().size === 0) return false;
    this.#endRead();
    try {
      return this.#db.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy === 0;
    } catch {
      // Another program has taken the room that the file needs.
      return false;
    }
  }

  /** Closes the database too: closing any handle on its file drops the process's locks on it. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#running;
    this.#reader.close();
    this.#db.close();
    this.#file.close();
    this.#log.close();
  }

  async #checkpoint(): Promise<void> {
    try {
      await this.#copyMostOfTheLog();
      await this.#file.syncData();
      await this.#log.syncData();
    } finally {
      const began = performance.now();
      // Also on a full disk, where it lets the log start over.
      this.#db.exec("PRAGMA wal_checkpoint(PASSIVE)");
      const pauseMs = (performance.now() - began) / STALL_SHARE;
      this.#pauseMs = Math.min(Math.max(pauseMs, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
    }
  }

  /** Only a checkpoint that reaches the end of the log flushes the file, so this one stops short. */
  async #copyMostOfTheLog(): Promise<void> {
    await this.#log.syncData();
    this.#reader.exec("BEGIN; PRAGMA user_version");
    try {
      // A write that changes nothing, to put the end of the log beyond the reader.
      this.#db.exec("PRAGMA user_version = 0");
      await this.#log.syncData();
      this.#db.exec("PRAGMA wal_checkpoint(PASSIVE)");
    } finally {
      this.#endRead();
    }
  }

  #endRead(): void {
    if (this.#reader.isTransaction) this.#reader.exec("COMMIT");
  }
}
