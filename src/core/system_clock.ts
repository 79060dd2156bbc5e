import type { Clock, StopTimer } from "./clock.ts";

// setTimeout fires at once when given more than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A link in a ring of timers. One that is not waiting is a ring of its own. */
class Timer {
  earlier: Timer = this;
  later: Timer = this;

  constructor(readonly dueAt: number, readonly action?: () => void) {}

  joinBefore(other: Timer): void {
    this.earlier = other.earlier;
    this.later = other;
    this.earlier.later = other.earlier = this;
  }

  leave(): void {
    this.earlier.later = this.later;
    this.later.earlier = this.earlier;
    this.earlier = this.later = this;
  }
}

/** Timers of one length, which therefore fall due in the order they were set. */
class TimerQueue {
  readonly #end = new Timer(Infinity);
  readonly #onEmpty: () => void;
  #armed = false;

  constructor(onEmpty: () => void) {
    this.#onEmpty = onEmpty;
  }

  add(delayMs: number, action: () => void): StopTimer {
    const timer = new Timer(performance.now() + delayMs, action);
    timer.joinBefore(this.#end);
    if (!this.#armed) this.#wakeIn(delayMs);
    return () => timer.leave();
  }

  #wakeIn(delayMs: number): void {
    this.#armed = true;
    setTimeout(() => this.#runDue(), Math.min(Math.ceil(delayMs), LONGEST_TIMER_MS)).unref();
  }

  #runDue(): void {
    const now = performance.now();
    for (let timer = this.#end.later; timer !== this.#end; timer = this.#end.later) {
      if (timer.dueAt > now) return this.#wakeIn(timer.dueAt - now);
      timer.leave();
      timer.action?.();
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
