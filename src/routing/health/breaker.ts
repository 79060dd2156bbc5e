import type { RoutingSettings } from "../../../schemas/config/routing.ts";
import { Gate } from "./gate.ts";

export type BreakerState = "closed" | "open" | "half-open";

/** Opens after enough failures in a row. Any success closes it. */
export class Breaker extends Gate {
  failures = 0;

  state(now: number): BreakerState {
    if (this.until === 0) return "closed";
    return this.until > now ? "open" : "half-open";
  }

  fail(now: number, { failures, openMs }: RoutingSettings["breaker"]): void {
    this.failures++;
    const tripped = this.failures >= failures || this.until !== 0;
    if (tripped && this.until <= now) this.shut(now + openMs, openMs);
  }

  override clear(): void {
    super.clear();
    this.failures = 0;
  }
}
