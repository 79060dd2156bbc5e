import { statfsSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { SECOND } from "../core/mod.ts";
import type { Checkpointer } from "./checkpointer.ts";

const MB = 2 ** 20;
/** No server writes faster, which says how soon the next look is needed. */
const FASTEST_BYTES_PER_MS = 2 * MB;
const LARGEST_RESERVE = 64 * MB;
const DOUBT_MS = 30 * SECOND;

interface Space {
  /** How many bytes a commit may add. */
  room: number;
  reserve: number;
  mostPages: number;
  logIsInTheWay: boolean;
}

/**
 * Keeps SQLite from filling the disk to the last byte, from which it cannot come back: deleting a
 * row needs room in the log, and emptying the log needs room in the file.
 *
 * So the file may grow only while a reserve stays free for the log, and new work is turned away
 * sooner still, which leaves room to finish what has begun and to sweep.
 */
export class DiskSpace {
  readonly #db: DatabaseSync;
  readonly #path: string;
  readonly #checkpointer: Checkpointer;
  readonly #allowed =
    Deno.permissions.querySync({ name: "sys", kind: "statfs" }).state === "granted";
  #nextLookAt = 0;
  #room = Infinity;
  /** The room in which a commit last did not fit. */
  #tooSmall = { room: 0, until: 0 };

  constructor(db: DatabaseSync, path: string, checkpointer: Checkpointer) {
    this.#db = db;
    this.#path = path;
    this.#checkpointer = checkpointer;
  }

  /** Sets how far the file may grow now, and tells whether there is too little room for new work. */
  ration(): boolean {
    const now = performance.now();
    if (!this.#allowed || now < this.#nextLookAt) return false;
    let space = this.#measure();
    if (space.logIsInTheWay && this.#checkpointer.emptyLog()) space = this.#measure();
    this.#db.exec(`PRAGMA max_page_count = ${space.mostPages}`);
    this.#room = space.room;
    const isRoomy = space.room > 2 * LARGEST_RESERVE;
    if (isRoomy) this.#nextLookAt = now + Math.min(space.room / FASTEST_BYTES_PER_MS, SECOND);
    const stillTooSmall = now < this.#tooSmall.until && space.room <= this.#tooSmall.room;
    return space.room < space.reserve || (stillTooSmall && !isRoomy);
  }

  /** Call when a commit found no room, before it is tried once more. */
  reclaim(): void {
    this.#checkpointer.emptyLog();
    this.#nextLookAt = 0;
    this.ration();
  }

  /** Call when a single change still found none, so that the node does not look ready between refusals. */
  noteTooSmall(): void {
    this.#tooSmall = { room: this.#room, until: performance.now() + DOUBT_MS };
  }

  #measure(): Space {
    const read = (name: string): number => Number(this.#db.prepare(`PRAGMA ${name}`).get()?.[name]);
    const [pages, pageSize] = [read("page_count"), read("page_size")];
    const { bsize, bavail, blocks } = statfsSync(this.#path);
    // Some virtual file systems report no size at all.
    const free = blocks === 0 ? Infinity : bavail * bsize;
    const reserve = Math.min(blocks * bsize / 16, LARGEST_RESERVE);
    const reusable = read("freelist_count") * pageSize;
    const notYetInFile = Math.max(0, pages * pageSize - Deno.statSync(this.#path).size);
    // The file grows only once its free pages are used up, and those pass through the log too.
    const spare = free - notYetInFile - reusable - reserve;
    // A new page is written twice, to the log and then to the file.
    const growth = Math.max(0, spare / 2);
    const room = Math.min(reusable + growth, free);
    return {
      room,
      reserve,
      mostPages: Math.min(pages + Math.floor(growth / pageSize), 2 ** 31),
      logIsInTheWay: room < 2 * reserve || (notYetInFile > 0 && spare < reserve),
    };
  }
}
