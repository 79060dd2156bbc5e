import { setTimeout } from "node:timers/promises";

const PAUSE_MS = 3;

/** Leaves the processor to requests between two batches of background work. In real time. */
export function yieldToRequests(pauseMs: number = PAUSE_MS): Promise<void> {
  return setTimeout(pauseMs);
}

/** Each pass over this much text, to parse or to write it, holds up other requests noticeably. */
export const LARGE_WORK_BYTES = 1024 * 1024;

const TICK_MS = 10;
/** So that work still ends on a server that is always busy. */
const MOST_EXTENSIONS = 4;

/** Between two passes over `bytes`: if they are many, lets the requests that waited finish. */
export function yieldAfterWork(bytes: number): Promise<void> | undefined {
  return bytes < LARGE_WORK_BYTES ? undefined : waitForLull(2 * bytes / LARGE_WORK_BYTES);
}

/** Goes on after other long work has held the processor, so that the two do not add up. */
async function waitForLull(pauseMs: number): Promise<void> {
  for (let left = pauseMs, extensions = 0; left > 0;) {
    const began = performance.now();
    await setTimeout(Math.min(left, TICK_MS));
    const wasHeld = performance.now() - began > 3 * TICK_MS && extensions++ < MOST_EXTENSIONS;
    left = Math.max(left - TICK_MS, wasHeld ? 2 * TICK_MS : 0);
  }
}

const MOST_IDLE_CHECKS = 10;

/**
 * Waits until a short timer comes on time, or gives up. A Deno process that always has something
 * ready to run looks at its sockets only about once in sixty turns of its loop.
 */
export async function waitForIdle(): Promise<void> {
  // What was started just before this call runs now, and must not pass for idle time.
  await setTimeout(0);
  for (let checks = 0; checks < MOST_IDLE_CHECKS; checks++) {
    const began = performance.now();
    await setTimeout(1);
    if (performance.now() - began < PAUSE_MS) return;
  }
}

const LONGEST_TURN_MS = 8;

/** Gives `items` one by one, and lets requests in whenever the work on them has taken a while. */
export async function* inTurns<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let began = performance.now();
  for (const item of items) {
    if (performance.now() - began > LONGEST_TURN_MS) {
      await yieldToRequests();
      began = performance.now();
    }
    yield item;
  }
}
