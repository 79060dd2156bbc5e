import { AgentError, MINUTE, type TokenRate } from "../core/mod.ts";
import { sql } from "../store/mod.ts";
import { RATES_CHANNEL, SharedWindow, type WindowServices } from "./shared_window.ts";

type RateLimit = "requestsPerMinute" | "tokensPerMinute";

/** Holds keys to their `requestsPerMinute` and `tokensPerMinute`, across the cluster. */
export class KeyRates {
  readonly #services: WindowServices;
  /** At most two for each key that has been used. A quiet one holds next to nothing. */
  readonly #windows = new Map<string, SharedWindow>();

  constructor(services: WindowServices) {
    this.#services = services;
    services.cluster.listen(RATES_CHANNEL, (name) => void this.#windows.get(name)?.refresh());
  }

  /** Counts one request, or refuses it. It waits only while the nodes exchange their counts. */
  async admitRequest(keyId: string, limit: number): Promise<void> {
    const window = this.#window(keyId, "requestsPerMinute");
    while (window.exchange) await window.exchange;
    refuseWhenFull(window, "requestsPerMinute", limit);
    window.record(1, limit);
  }

  async tokenRate(keyId: string, limit: number): Promise<TokenRate> {
    const window = this.#window(keyId, "tokensPerMinute");
    await window.exchange;
    return {
      check: () => refuseWhenFull(window, "tokensPerMinute", limit),
      count(estimate): (used: number) => void {
        const takeBack = window.record(estimate, limit);
        return (used) => {
          takeBack();
          window.record(used, limit);
        };
      },
    };
  }

  /** Catches up on broadcasts that were lost, and clears the reports that have run out. */
  async upkeep(): Promise<void> {
    if (this.#windows.size === 0) return;
    const { db, clock } = this.#services;
    for (const window of this.#windows.values()) {
      if (window.waitMs(1) > 0) await window.refresh();
    }
    await db.write([sql("DELETE FROM rate_windows WHERE updated_at < ?", clock.now() - MINUTE)]);
  }

  #window(keyId: string, kind: RateLimit): SharedWindow {
    const create = (name: string): SharedWindow => new SharedWindow(name, this.#services);
    return this.#windows.getOrInsertComputed(`${kind} ${keyId}`, create);
  }
}

function refuseWhenFull(window: SharedWindow, kind: RateLimit, limit: number): void {
  const retryAfterMs = window.waitMs(limit);
  if (retryAfterMs === 0) return;
  const message = `Too many requests: this key's ${kind} is ${limit}`;
  throw new AgentError("rate-limited", message, { retryAfterMs });
}
