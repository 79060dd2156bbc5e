/** How long calls have been waiting on a provider, or one model, since it last gave any sign. */
export class Silence {
  /** Grows at each sign of life. Calls begun before that are no evidence of a hang. */
  epoch = 0;
  #waiting = 0;
  #since = 0;
  #earlierMs = 0;

  /** Counts only time in which a call was waiting, also if its caller then gave up. */
  durationMs(now: number): number {
    return this.#earlierMs + (this.#waiting > 0 ? now - this.#since : 0);
  }

  begin(now: number): number {
    if (this.#waiting++ === 0) this.#since = now;
    return this.epoch;
  }

  giveUp(epoch: number, now: number): void {
    if (epoch === this.epoch && --this.#waiting === 0) this.#earlierMs += now - this.#since;
  }

  break(): void {
    this.epoch++;
    this.#waiting = this.#earlierMs = 0;
  }
}
