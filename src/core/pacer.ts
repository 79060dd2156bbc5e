import { KeyedSemaphore } from "./keyed_semaphore.ts";
import { yieldToRequests } from "./yield.ts";

/** About as fast as one core can read, check and send, so that it is left free half of the time. */
const BYTES_PER_MS = 64 * 1024;
const LONGEST_TICK_MS = 20;

/** Data that is arriving takes a turn each time that this much more has come. */
export const PACE_STEP_BYTES = 256 * 1024;

/** Spaces out each owner's work on large data, which holds up every other request as it runs. */
export class Pacer {
  readonly #turns = new KeyedSemaphore(1);
  #stopped = false;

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

  /** Ends the pauses, so that none holds up a shutdown. */
  stop(): void {
    this.#stopped = true;
  }
}
