import { setTimeout } from "node:timers/promises";

const PAUSE_MS = 3;

/** Leaves the processor to requests between two batches of background work. In real time. */
export function yieldToRequests(pauseMs: number = PAUSE_MS): Promise<void> {
  return setTimeout(pauseMs);
}

/** Each pass over this much text, to parse or to write it, holds up other requests noticeably. */
export const LARGE_WORK_BYTES = 1024 * 1024;

/** Between two passes over `bytes`: if they are many, lets the requests that waited finish. */
export function yieldAfterWork(bytes: number): Promise<void> | undefined {
  return bytes < LARGE_WORK_BYTES ? undefined : yieldToRequests(2 * bytes / LARGE_WORK_BYTES);
}
