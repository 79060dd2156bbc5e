import { type Clock, sleep } from "../core/mod.ts";

const LARGE_BYTES = 1024 * 1024;
/** About half of what one core can read, check and send. */
const BYTES_PER_MS = 64 * 1024;

/** Spaces out each caller's reads of large tasks, which hold up every other request as they run. */
export class LargeReads {
  readonly #clock: Clock;
  /** By owner: resolves when the last turn that was given out is over. */
  readonly #lastTurns = new Map<string, Promise<void>>();
  readonly #stopping = new AbortController();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Turns away the reads that are waiting, and those that would have to. */
  stop(reason: Error): void {
    this.#stopping.abort(reason);
  }

  /** Resolves when `owner` may read `bytes`. */
  async turn(owner: string, bytes: number): Promise<void> {
    if (bytes < LARGE_BYTES) return;
    const { signal } = this.#stopping;
    const earlier = this.#lastTurns.get(owner);
    const over = Promise.resolve(earlier).then(async () => {
      await sleep(this.#clock, Math.ceil(bytes / BYTES_PER_MS), signal);
      if (this.#lastTurns.get(owner) === over) this.#lastTurns.delete(owner);
    });
    this.#lastTurns.set(owner, over);
    if (earlier) await earlier.then(() => signal.throwIfAborted());
  }
}
