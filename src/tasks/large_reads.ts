import { type Clock, sleep } from "../core/mod.ts";

const LARGE_BYTES = 1024 * 1024;
/** About half of what one core can read, check and send. */
const BYTES_PER_MS = 64 * 1024;

/** Spaces out each caller's reads of large tasks, which hold up every other request as they run. */
export class LargeReads {
  readonly #clock: Clock;
  /** By owner: resolves when the last turn that was given out is over. */
  readonly #lastTurns = new Map<string, Promise<void>>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Resolves when `owner` may read `bytes`. */
  turn(owner: string, bytes: number): Promise<void> {
    if (bytes < LARGE_BYTES) return Promise.resolve();
    const begun = this.#lastTurns.get(owner) ?? Promise.resolve();
    const over = begun.then(async () => {
      await sleep(this.#clock, Math.ceil(bytes / BYTES_PER_MS));
      if (this.#lastTurns.get(owner) === over) this.#lastTurns.delete(owner);
    });
    this.#lastTurns.set(owner, over);
    return begun;
  }
}
