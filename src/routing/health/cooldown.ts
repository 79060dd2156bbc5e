import { z } from "zod";
import type { RoutingSettings } from "../../../schemas/config/routing.ts";
import { HOUR, SECOND } from "../../core/mod.ts";
import type { Failure } from "../../providers/mod.ts";
import { Gate, type Ticket } from "./gate.ts";

export const CooldownCause = z.enum([
  "rate-limit",
  "daily-quota",
  "broken",
  "model-unavailable",
  "credit-gone",
  "bad-key",
]);
export type CooldownCause = z.infer<typeof CooldownCause>;

/** A cooldown, as one node tells another. With no `model` it is on the whole key. */
export const CooldownNotice = z.object({
  provider: z.string(),
  connection: z.string(),
  model: z.string().optional(),
  cause: CooldownCause,
  until: z.number(),
  accuser: z.string().optional(),
});
export type CooldownNotice = z.infer<typeof CooldownNotice>;

const SHORTEST_HINT_MS = 50;
const LOCKOUT_PROBE_MS = 30 * SECOND;

/** A pause for a key, or for one model on a key. A lockout is one that ends with a probe. */
export class Cooldown extends Gate {
  cause: CooldownCause = "rate-limit";
  /** How often it was imposed with no success between. */
  strikes = 0;
  /** Calls up to this one were already in flight when it was imposed, so they bring no news. */
  #lastInFlight: Ticket = -1;

  get kind(): "cooldown" | "lockout" {
    const { cause } = this;
    return cause === "rate-limit" || cause === "daily-quota" || cause === "broken"
      ? "cooldown"
      : "lockout";
  }

  /** Counts a failure, unless its call began before the cooldown did. */
  strike(ticket: Ticket): void {
    if (ticket > this.#lastInFlight) this.strikes++;
  }

  /** Never shortens the cooldown. */
  extend(until: number, cause: CooldownCause, newest: Ticket): void {
    this.#lastInFlight = newest;
    if (until <= this.until) return;
    this.cause = cause;
    this.shut(until, this.kind === "lockout" ? LOCKOUT_PROBE_MS : 0);
  }

  succeed(ticket: Ticket): void {
    if (ticket > this.#lastInFlight) this.clear();
  }

  override clear(): void {
    super.clear();
    this.strikes = 0;
  }
}

/** The cooldown that a failure calls for, if any. */
export function findCooldownCause(failure: Failure): CooldownCause | undefined {
  if (failure.class === "broken" && failure.retryAfterMs === undefined) return undefined;
  return CooldownCause.options.find((cause) => cause === failure.class);
}

/** Whether one request can bring it on, as with a 403 from a firewall or a 500 with a wait. */
export function mayBeProvoked(cause: CooldownCause): boolean {
  return cause === "model-unavailable" || cause === "broken";
}

export function locksWholeKey(cause: CooldownCause): boolean {
  return cause === "credit-gone" || cause === "bad-key";
}

export function computeCooldownMs(
  cause: CooldownCause,
  hintMs: number | undefined,
  strikes: number,
  { cooldown, lockout }: RoutingSettings,
): number {
  const doubled = (firstMs: number, maxMs: number): number =>
    Math.min(firstMs * 2 ** Math.max(strikes - 1, 0), maxMs);
  if (locksWholeKey(cause)) return doubled(lockout.keyMs, lockout.maxMs);
  if (cause === "model-unavailable") return doubled(lockout.modelMs, lockout.maxMs);
  if (hintMs === undefined) {
    return cause === "daily-quota" ? HOUR : doubled(cooldown.baseMs, cooldown.maxMs);
  }
  const longestMs = cause === "broken" ? cooldown.maxMs : cooldown.maxHintMs;
  return Math.ceil(Math.min(Math.max(hintMs, SHORTEST_HINT_MS), longestMs));
}
