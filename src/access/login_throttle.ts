import { AgentError, type Clock, SECOND } from "../core/mod.ts";
import { RateWindow } from "./rate_window.ts";

const PER_ADDRESS = 5;
const OVERALL = 60;

/** Limits password guesses in any minute, from one address and from all together. */
export class LoginThrottle {
  readonly #clock: Clock;
  readonly #overall = new RateWindow();
  readonly #byAddress = new Map<string, RateWindow>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Counts the guess before `check` runs, so that guesses sent together gain nothing. */
  async attempt(address: string, check: () => Promise<boolean>): Promise<boolean> {
    const now = this.#clock.now();
    for (const [known, window] of this.#byAddress) {
      if (window.waitMs(1, now) === 0) this.#byAddress.delete(known);
    }
    const own = this.#byAddress.getOrInsertComputed(address, () => new RateWindow());
    const retryAfterMs = Math.max(own.waitMs(PER_ADDRESS, now), this.#overall.waitMs(OVERALL, now));
    if (retryAfterMs > 0) {
      const message = `Too many wrong passwords: the limit is ${PER_ADDRESS} a minute from one ` +
        `address, and ${OVERALL} from all. Try again in ${Math.ceil(retryAfterMs / SECOND)} s.`;
      throw new AgentError("rate-limited", message, { retryAfterMs });
    }
    const takeBacks = [own.record(now), this.#overall.record(now)];
    const right = await check();
    if (right) takeBacks.forEach((takeBack) => takeBack());
    return right;
  }
}
