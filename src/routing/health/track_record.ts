import { MINUTE } from "../../core/mod.ts";

/** The weight of the newest call in a running average. */
const SMOOTHING = 0.25;
/** Failures fade, or a target that nobody calls any more could never earn its place back. */
const FAILURE_HALF_LIFE_MS = MINUTE;

/** How the calls to a provider, or to one model, have gone on this node. */
export class TrackRecord {
  calls = 0;
  inFlight = 0;
  successes = 0;
  failures = 0;
  /** A running average of the time to the first text; `null` before any is measured. */
  latencyMs: number | null = null;
  #failureRate = 0;
  #ratedAt = 0;

  /** From 0 to 1, with recent calls counting most. */
  failureRate(now: number): number {
    if (this.#failureRate > 0 && now > this.#ratedAt) {
      this.#failureRate *= Math.exp(Math.LN2 * (this.#ratedAt - now) / FAILURE_HALF_LIFE_MS);
      this.#ratedAt = now;
    }
    return this.#failureRate;
  }

  succeed(latencyMs: number, now: number): void {
    this.successes++;
    this.#rate(0, now);
    this.#measure(latencyMs);
  }

  fail(now: number): void {
    this.failures++;
    this.#rate(1, now);
  }

  /** A call that was given up on shows only that the latency is at least this. */
  outlast(latencyMs: number): void {
    if (latencyMs > (this.latencyMs ?? 0)) this.#measure(latencyMs);
  }

  forgive(): void {
    this.#failureRate = 0;
  }

  #measure(latencyMs: number): void {
    this.latencyMs = blend(this.latencyMs ?? latencyMs, latencyMs);
  }

  #rate(failed: 0 | 1, now: number): void {
    const rate = blend(this.failureRate(now), failed);
    this.#failureRate = rate < 0.001 ? 0 : rate;
    this.#ratedAt = now;
  }
}

function blend(average: number, sample: number): number {
  return average + SMOOTHING * (sample - average);
}
