import { MINUTE } from "../../core/mod.ts";

/** The weight of the newest call in a running average. */
const SMOOTHING = 0.25;
/** Failures fade, or a target that nobody calls any more could never earn its place back. */
const FAILURE_HALF_LIFE_MS = MINUTE;
/** What is left of a peak after each further call. */
const PEAK_DECAY = 0.95;

/** How the calls to a provider, or to one model, have gone on this node. */
export class TrackRecord {
  calls = 0;
  inFlight = 0;
  failures = 0;
  /** Of the calls that say something about health; `undefined` at first and after a reset. */
  latest: "success" | "failure" | undefined;
  /** A running average of the time to the first output; `null` before any is measured. */
  latencyMs: number | null = null;
  /** The same, over answered calls only, so that a hang does not excuse itself. */
  answerLatencyMs = 0;
  /** The longest that a recent call took to its end. */
  longestCallMs = 0;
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

  succeed(latencyMs: number, durationMs: number, now: number): void {
    this.latest = "success";
    this.answerLatencyMs = blend(this.answerLatencyMs, latencyMs);
    this.longestCallMs = Math.max(this.longestCallMs * PEAK_DECAY, durationMs);
    this.#rate(0, now);
    this.#measure(latencyMs);
  }

  /** A failure that a cooldown already answers for is counted, but does not lower the score. */
  fail(now: number, lowersScore: boolean): void {
    this.failures++;
    this.latest = "failure";
    if (lowersScore) this.#rate(1, now);
  }

  /** A call that was given up on shows only that it would have taken at least this long. */
  outlast(waitedMs: number): void {
    this.longestCallMs = Math.max(this.longestCallMs, waitedMs);
    if (waitedMs > (this.latencyMs ?? 0)) this.#measure(waitedMs);
  }

  reset(): void {
    this.#failureRate = 0;
    this.latest = undefined;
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
