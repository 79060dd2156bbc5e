import { setTimeout } from "node:timers/promises";

const PAUSE_MS = 3;

/** Leaves the processor to requests between two batches of background work. In real time. */
export function yieldToRequests(pauseMs: number = PAUSE_MS): Promise<void> {
  return setTimeout(pauseMs);
}
