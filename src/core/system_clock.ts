import type { Clock, StopTimer } from "./clock.ts";

// setTimeout fires at once when given more than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Waiting {
  dueAt: number;
  action: (() => void) | undefined;
}

/** Timers of one length, which therefore fall due in the order they were set. */
class TimerQueue {
  readonly #waiting = new Set<Waiting>();
  readonly #onEmpty: () => void;
  #armed = false;

  constructor(onEmpty: () => void) {
    this.#onEmpty = onEmpty;
  }

  add(delayMs: number, action: () => void): StopTimer {
    const entry: Waiting = { dueAt: performance.now() + delayMs, action };
    this.#waiting.add(entry);
    if (!this.#armed) this.#wakeIn(delayMs);
    return () => this.#remove(entry);
  }

  #remove(entry: Waiting): void {
    // A set's outgrown tables keep their entries until a full collection.
    entry.action = undefined;
    this.#waiting.delete(entry);
  }

  #wakeIn(delayMs: number): void {
    this.#armed = true;
    setTimeout(() => this.#runDue(), Math.min(Math.ceil(delayMs), LONGEST_TIMER_MS)).unref();
  }

  #runDue(): void {
    const now = performance.now();
    for (const entry of this.#waiting) {
      const { dueAt, action } = entry;
      if (dueAt > now) return this.#wakeIn(dueAt - now);
      this.#remove(entry);
      action?.();
    }
    this.#onEmpty();
  }
}

/**
 * Real time. Timers of one length share a native timer: every request sets timeouts that hardly
 * ever fire, and a native timer for each would be several percent of its cost. They do not keep
 * the process alive; a listening server does.
 */
export function systemClock(): Clock {
  const queues = new Map<number, TimerQueue>();
  const newQueue = (delayMs: number): TimerQueue => new TimerQueue(() => queues.delete(delayMs));
  return {
    now: Date.now,
    after: (delayMs, action) => queues.getOrInsertComputed(delayMs, newQueue).add(delayMs, action),
  };
}
