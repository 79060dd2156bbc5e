import type { Clock, StopTimer } from "./clock.ts";
import { describeError } from "./errors.ts";
import type { Log } from "./log.ts";

/** Periodic background work. A job never overlaps itself, and a failed run is only logged. */
export class Jobs {
  readonly #clock: Clock;
  readonly #log: Log;
  readonly #timers = new Set<StopTimer>();
  readonly #running = new Set<Promise<void>>();
  #stopped = false;

  constructor(clock: Clock, log: Log) {
    this.#clock = clock;
    this.#log = log;
  }

  /** Lets a long run end early. */
  get stopped(): boolean {
    return this.#stopped;
  }

  /** Runs `work` again and again, pausing `pauseMs()` before each run. */
  every(name: string, pauseMs: () => number, work: () => Promise<unknown>): void {
    if (this.#stopped) return;
    const timer = this.#clock.after(pauseMs(), () => {
      this.#timers.delete(timer);
      const run = this.#attempt(name, work).then(() => {
        this.#running.delete(run);
        this.every(name, pauseMs, work);
      });
      this.#running.add(run);
    });
    this.#timers.add(timer);
  }

  /** Resolves when the runs that are under way have ended. */
  async idle(): Promise<void> {
    await Promise.all(this.#running);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    for (const stop of this.#timers) stop();
    await this.idle();
  }

  async #attempt(name: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#log.warn("background job failed", { job: name, error: describeError(error) });
    }
  }
}
