import { isoTime } from "../../core/mod.ts";
import type { Lane, Target } from "../health/mod.ts";

/** Why a target cannot take a call now, and until when. */
export function describeObstacle(target: Target, now: number): string {
  const until = `until ${isoTime(target.readyAt(now))}`;
  if (target.breakerReadyAt(now) > now) return `its circuit breaker is open ${until}`;
  const [soonest] = target.lanes.toSorted((a, b) => a.readyAt(now) - b.readyAt(now));
  const hold = soonest && holdOn(soonest, now);
  if (hold === undefined) return `its quota is used up ${until}`;
  return `it is ${
    hold.kind === "lockout" ? "locked out" : "cooling down"
  } (${hold.cause}) ${until}`;
}

function holdOn(lane: Lane, now: number): Lane["hold"] | undefined {
  return [lane.key.hold, lane.hold].find((hold) => hold.readyAt(now) > now);
}
