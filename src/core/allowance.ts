import { SECOND } from "./clock.ts";
import { AgentError } from "./errors.ts";

export interface AllowanceLimits {
  perCaller: number;
  overall: number;
}

/** Counts things that are held for a while, such as running tasks, per caller and overall. */
export class Allowance {
  readonly #setting: string;
  readonly #limits: () => AllowanceLimits;
  readonly #byOwner = new Map<string, number>();
  #total = 0;

  /** `setting` is the config path of the limits, which a refusal names. */
  constructor(setting: string, limits: () => AllowanceLimits) {
    this.#setting = setting;
    this.#limits = limits;
  }

  get inUse(): number {
    return this.#total;
  }

  /** Takes one place, or refuses. The returned function gives it back, once. */
  take(owner: string): () => void {
    const { perCaller, overall } = this.#limits();
    if (this.#total >= overall) throw this.#refusal("overall", overall);
    if ((this.#byOwner.get(owner) ?? 0) >= perCaller) throw this.#refusal("perCaller", perCaller);
    this.#add(owner, 1);
    let held = true;
    return () => {
      if (held) this.#add(owner, -1);
      held = false;
    };
  }

  #add(owner: string, change: number): void {
    const count = (this.#byOwner.get(owner) ?? 0) + change;
    if (count === 0) this.#byOwner.delete(owner);
    else this.#byOwner.set(owner, count);
    this.#total += change;
  }

  #refusal(scope: keyof AllowanceLimits, limit: number): AgentError {
    const message = `Too many at once: the limit ${this.#setting}.${scope} is ${limit}`;
    return new AgentError("rate-limited", message, { retryAfterMs: SECOND });
  }
}
