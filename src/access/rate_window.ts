import { MINUTE, SECOND } from "../core/mod.ts";

export interface RateEvent {
  at: number;
  amount: number;
}

/** The events of the last minute, so that no 60 seconds ever hold more than a limit. */
export class RateWindow {
  /** Oldest first. Those before `#oldest` have left the window, and count for nothing. */
  #events: RateEvent[] = [];
  #oldest = 0;
  #total = 0;

  /** How long until this window and `elsewhere` hold less than `limit`; 0 when they do now. */
  waitMs(limit: number, now: number, elsewhere: readonly RateEvent[] = []): number {
    this.#moveTo(now);
    const others = elsewhere.filter(({ at }) => at > now - MINUTE);
    let excess = others.reduce((sum, { amount }) => sum + amount, this.#total) - limit;
    if (excess < 0) return 0;
    const leaving = [...this.#oldestExceeding(excess), ...others].sort((a, b) => a.at - b.at);
    const last = leaving.find(({ amount }) => (excess -= amount) < 0);
    return Math.min((last?.at ?? now) + MINUTE - now, MINUTE);
  }

  /** The returned function takes the event back. */
  record(now: number, amount = 1): () => void {
    this.#moveTo(now);
    const event = { at: now, amount };
    this.#events.push(event);
    this.#total += amount;
    return () => this.#forget(event);
  }

  /** At most one event for each second, dated by the last that it stands for. */
  summarise(now: number): RateEvent[] {
    this.#moveTo(now);
    const bySecond = new Map<number, RateEvent>();
    for (const { at, amount } of this.#events.slice(this.#oldest)) {
      const second = Math.floor(at / SECOND);
      bySecond.set(second, { at, amount: amount + (bySecond.get(second)?.amount ?? 0) });
    }
    return [...bySecond.values()];
  }

  #moveTo(now: number): void {
    // When the clock is stepped back, so are the events, or they would count until it caught up.
    const ahead = (this.#events.at(-1)?.at ?? now) - now;
    if (ahead > 0) this.#events.forEach((event) => event.at -= ahead);
    for (;;) {
      const event = this.#events[this.#oldest];
      if (event === undefined || event.at > now - MINUTE) break;
      this.#forget(event);
      this.#oldest++;
    }
    if (this.#oldest * 2 > this.#events.length) {
      this.#events = this.#events.slice(this.#oldest);
      this.#oldest = 0;
    }
  }

  #forget(event: RateEvent): void {
    this.#total -= event.amount;
    event.amount = 0;
  }

  *#oldestExceeding(amount: number): Generator<RateEvent> {
    for (let index = this.#oldest, sum = 0; sum <= amount; index++) {
      const event = this.#events[index];
      if (event === undefined) return;
      sum += event.amount;
      yield event;
    }
  }
}
