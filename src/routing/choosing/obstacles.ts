import { isoTime } from "../../core/mod.ts";
import type { ModelKey, Target } from "../health/mod.ts";

/** Why a target cannot take a call now, and until when. */
export function describeObstacle(target: Target, now: number): string {
  const until = `until ${isoTime(target.readyAt(now))}`;
  if (target.breakerReadyAt(now) > now) return `its circuit breaker is open ${until}`;
  const [soonest] = target.modelKeys.toSorted((a, b) => a.readyAt(now) - b.readyAt(now));
  const cooldown = soonest && findCooldown(soonest, now);
  if (cooldown === undefined) return `its quota is used up ${until}`;
  return `it is ${
    cooldown.kind === "lockout" ? "locked out" : "cooling down"
  } (${cooldown.cause}) ${until}`;
}

function findCooldown(modelKey: ModelKey, now: number): ModelKey["cooldown"] | undefined {
  return [modelKey.key.cooldown, modelKey.cooldown].find((cooldown) => cooldown.readyAt(now) > now);
}
