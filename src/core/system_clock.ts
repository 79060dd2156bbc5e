import { type Clock, SECOND, type StopTimer } from "./clock.ts";

// setTimeout fires at once when given more than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A timer this long is a deadline, and may fire up to one tick late. */
const DEADLINE_MS = 2 * SECOND;
const TICK_MS = 100;

/** Slots are reused. A Set's outgrown tables would keep each request alive until a full collection. */
interface Tick {
  actions: ((() => void) | undefined)[];
  free: number[];
}

function startTimer(delayMs: number, action: () => void): StopTimer {
  const timer = setTimeout(action, Math.min(delayMs, LONGEST_TIMER_MS)).unref();
  return () => clearTimeout(timer);
}

/**
 * Real time. Its timers do not keep the process alive; a listening server does.
 *
 * Deadlines that fall due in the same tick share one timer. A send sets three that hardly ever
 * fire, and a timer for each is about 4% of its profile.
 */
export function systemClock(): Clock {
  const ticks = new Map<number, Tick>();

  function after(delayMs: number, action: () => void): StopTimer {
    if (delayMs < DEADLINE_MS) return startTimer(delayMs, action);
    const tick = Math.ceil((performance.now() + delayMs) / TICK_MS);
    const { actions, free } = ticks.getOrInsertComputed(tick, schedule);
    let slot = free.pop() ?? actions.length;
    actions[slot] = action;
    return () => {
      if (slot < 0) return;
      actions[slot] = undefined;
      free.push(slot);
      slot = -1;
    };
  }

  function schedule(tick: number): Tick {
    const due: Tick = { actions: [], free: [] };
    startTimer(tick * TICK_MS - performance.now(), () => {
      ticks.delete(tick);
      for (const action of due.actions) action?.();
    });
    return due;
  }

  return { now: Date.now, after };
}
