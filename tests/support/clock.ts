/** A clock that moves only when a test says so. */
export class ManualClock {
  #now;
  #timers = new Set();

  constructor(start = Date.parse("2027-03-10T12:00:00Z")) {
    this.#now = start;
  }

  now = () => this.#now;

  after = (delayMs, action) => {
    const timer = { at: this.#now + delayMs, delayMs, action };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  /** Whether a timer of exactly this length is waiting. */
  hasTimer(delayMs) {
    return [...this.#timers].some((timer) => timer.delayMs === delayMs);
  }

  /** Moves time on, firing the timers that fall due, in order. */
  advance(ms) {
    const end = this.#now + ms;
    for (;;) {
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.at);
      next.action();
    }
    this.#now = end;
  }
}
