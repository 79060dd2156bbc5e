import { SECOND } from "./clock.ts";
import { KeyedSemaphore } from "./keyed_semaphore.ts";
import { waitForIdle, yieldToRequests } from "./yield.ts";

/** About as fast as one core can read, check and send, so that it is left free half of the time. */
const BYTES_PER_MS = 64 * 1024;
const LONGEST_TICK_MS = 20;

/** Data that is arriving takes a turn each time that this much more has come. */
export const PACE_STEP_BYTES = 256 * 1024;

/** Spaces out each owner's work on large data, which holds up every other request as it runs. */
export class Pacer {
  readonly #turns = new KeyedSemaphore(1);
  #stopped = false;
  #lastSender: string | undefined;
  #senderChangedAt = -Infinity;

  /** Resolves when `owner` may work on `bytes`. Its next turn comes the later, the more they are. */
  turn(owner: string, bytes: number): Promise<void> {
    return new Promise((begin) => {
      void this.#turns.run(owner, async () => {
        begin();
        // In ticks of real time, so that a stretch in which the processor was held counts as one.
        for (let ms = bytes / BYTES_PER_MS; ms > 0 && !this.#stopped; ms -= LONGEST_TICK_MS) {
          await yieldToRequests(Math.min(ms, LONGEST_TICK_MS));
        }
      });
    });
  }

  /** Resolves once the processor has had nothing to do since `owner`'s last turn, if briefly. */
  turnWhenIdle(owner: string): Promise<void> {
    return this.#turns.run(owner, async () => {
      if (!this.#stopped) await waitForIdle();
    });
  }

  /** Notes a request of `owner`, and tells whether anyone else has sent one in the last second. */
  isContended(owner: string): boolean {
    const now = performance.now();
    if (owner !== (this.#lastSender ?? owner)) this.#senderChangedAt = now;
    this.#lastSender = owner;
    return now - this.#senderChangedAt < SECOND;
  }

  /** Ends the pauses, so that none holds up a shutdown. */
  stop(): void {
    this.#stopped = true;
  }
}
