import { MINUTE } from "../core/mod.ts";

/** The events of the last minute, so that no 60 seconds ever hold more than a limit. */
export class RateWindow {
  #times: number[] = [];
  #oldest = 0;

  /** How long until there is room for one more event; 0 when there is room now. */
  waitMs(limit: number, now: number): number {
    while ((this.#times[this.#oldest] ?? now) <= now - MINUTE) this.#oldest++;
    if (this.#oldest * 2 > this.#times.length) {
      this.#times = this.#times.slice(this.#oldest);
      this.#oldest = 0;
    }
    const blocking = this.#times.at(-limit);
    return blocking === undefined ? 0 : Math.max(0, blocking + MINUTE - now);
  }

  record(now: number): void {
    this.#times.push(now);
  }

  /** Takes back the event that was recorded at `time`. */
  forgive(time: number): void {
    const index = this.#times.indexOf(time, this.#oldest);
    if (index >= 0) this.#times.splice(index, 1);
  }
}
