import { SECOND } from "./clock.ts";
import { AgentError } from "./errors.ts";
import { Tally } from "./tally.ts";

export interface ConcurrencyLimits {
  perCaller: number;
  overall: number;
}

/** Counts things that are held for a while, such as running tasks, per caller and overall. */
export class ConcurrencyLimiter {
  readonly #setting: string;
  readonly #limits: () => ConcurrencyLimits;
  readonly #places = new Tally();

  /** `setting` is the config path of the limits, which a refusal names. */
  constructor(setting: string, limits: () => ConcurrencyLimits) {
    this.#setting = setting;
    this.#limits = limits;
  }

  get inUse(): number {
    return this.#places.total;
  }

  /** Takes one place, or refuses. The returned function gives it back, once. */
  take(owner: string): () => void {
    const { perCaller, overall } = this.#limits();
    const { total } = this.#places;
    const own = this.#places.heldBy(owner);
    // The last hundredth is kept from busy callers, so that two of them cannot shut out a third.
    const isBusy = own >= overall / 1_000 && total > own;
    const reserve = isBusy ? Math.floor(overall / 100) : 0;
    if (total >= overall - reserve) throw this.#refusal("overall", overall);
    if (own >= perCaller) throw this.#refusal("perCaller", perCaller);
    this.#places.add(owner, 1);
    let held = true;
    return () => {
      if (held) this.#places.add(owner, -1);
      held = false;
    };
  }

  #refusal(scope: keyof ConcurrencyLimits, limit: number): AgentError {
    const message = `Too many at once: the limit ${this.#setting}.${scope} is ${limit}`;
    return new AgentError("rate-limited", message, { retryAfterMs: SECOND });
  }
}
