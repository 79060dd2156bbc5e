import { MINUTE } from "../../core/mod.ts";

/** The weight of the newest call in a running average. */
const SMOOTHING = 0.25;
/** Failures fade, or a target that nobody calls any more could never earn its place back. */
const FAILURE_HALF_LIFE_MS = MINUTE;
/** What is left of a peak after each further call. */
const PEAK_DECAY = 0.95;

/** From 0 to 1, with recent calls counting most. */
class FailureRate {
  #rate = 0;
  #ratedAt = 0;

  read(now: number): number {
    if (this.#rate > 0 && now > this.#ratedAt) {
      this.#rate *= Math.exp(Math.LN2 * (this.#ratedAt - now) / FAILURE_HALF_LIFE_MS);
      this.#ratedAt = now;
    }
    return this.#rate;
  }

  add(failed: 0 | 1, now: number): void {
    const rate = blend(this.read(now), failed);
    this.#rate = rate < 0.001 ? 0 : rate;
    this.#ratedAt = now;
  }
}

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
  #all = new FailureRate();
  /** Of the failures that followed another caller's, or that no request can have caused. */
  #confirmed = new FailureRate();
  #lastAccuser: string | undefined;

  /** As `owner` should see it: a run of one other caller's failures may be that caller's doing. */
  failureRate(now: number, owner: string): number {
    return (owner === this.#lastAccuser ? this.#all : this.#confirmed).read(now);
  }

  succeed(latencyMs: number, durationMs: number, now: number): void {
    this.latest = "success";
    this.answerLatencyMs = blend(this.answerLatencyMs, latencyMs);
    this.longestCallMs = Math.max(this.longestCallMs * PEAK_DECAY, durationMs);
    this.#all.add(0, now);
    this.#confirmed.add(0, now);
    this.#measure(latencyMs);
  }

  /** A failure that a cooldown already answers for is counted, but does not lower the score. */
  fail(now: number, lowersScore: boolean, owner: string | undefined): void {
    this.failures++;
    this.latest = "failure";
    if (!lowersScore) return;
    this.#all.add(1, now);
    if (owner === undefined || owner !== (this.#lastAccuser ?? owner)) this.#confirmed.add(1, now);
    this.#lastAccuser = owner;
  }

  /** A call that was given up on shows only that it would have taken at least this long. */
  outlast(waitedMs: number): void {
    this.longestCallMs = Math.max(this.longestCallMs, waitedMs);
    if (waitedMs > (this.latencyMs ?? 0)) this.#measure(waitedMs);
  }

  reset(): void {
    this.#all = new FailureRate();
    this.#confirmed = new FailureRate();
    this.latest = undefined;
  }

  #measure(latencyMs: number): void {
    this.latencyMs = blend(this.latencyMs ?? latencyMs, latencyMs);
  }
}

function blend(average: number, sample: number): number {
  return average + SMOOTHING * (sample - average);
}
