import type { Clock, StopTimer } from "./clock.ts";

// setTimeout fires at once when given more than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function after(delayMs: number, action: () => void): StopTimer {
  const timer = setTimeout(action, Math.min(delayMs, LONGEST_TIMER_MS)).unref();
  return () => clearTimeout(timer);
}

/** Real time. Its timers do not keep the process alive; a listening server does. */
export function systemClock(): Clock {
  return { now: Date.now, after };
}
