import type { Clock } from "../core/mod.ts";

/** A call that waits for money. */
export class Waiter {
  /** When it first asked. */
  readonly since: number;
  #resume: (() => void) | undefined;
  #woken = false;

  constructor(since: number) {
    this.since = since;
  }

  wake(): void {
    this.#woken = true;
    this.#resume?.();
  }

  /** Resolves on `wake`, even one that came since the last sleep, on abort, or after `delayMs`. */
  async sleep(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
    if (!this.#woken && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const resume = this.#resume = (): void => resolve();
      const stopTimer = clock.after(delayMs, resume);
      signal.addEventListener("abort", resume);
      await promise;
      signal.removeEventListener("abort", resume);
      stopTimer();
    }
    this.#woken = false;
  }
}

/** Waiters, oldest first. Only the first is woken, so a long line costs no more than a short one. */
export class WaitingLine {
  readonly #waiters: Waiter[] = [];

  get first(): Waiter | undefined {
    return this.#waiters[0];
  }

  /** Whether nobody in the line came before `waiter`, which need not be in it. */
  isTurn(waiter: Waiter): boolean {
    const { first } = this;
    return first === undefined || first === waiter || first.since > waiter.since;
  }

  /** Tells whether `waiter` is new to the line. */
  join(waiter: Waiter): boolean {
    if (this.#waiters.includes(waiter)) return false;
    const before = this.#waiters.findLastIndex(({ since }) => since <= waiter.since);
    this.#waiters.splice(before + 1, 0, waiter);
    return true;
  }

  /** Tells whether `waiter` was first, in which case the next is woken. */
  leave(waiter: Waiter): boolean {
    const index = this.#waiters.indexOf(waiter);
    if (index >= 0) this.#waiters.splice(index, 1);
    if (index === 0) this.first?.wake();
    return index === 0;
  }
}
