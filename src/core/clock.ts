/** Stops a timer. Calling it late or twice does nothing. */
export type StopTimer = () => void;

/** The source of time for everything that expires, cools down or retries. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Runs `action` once, `delayMs` from now. */
  after(delayMs: number, action: () => void): StopTimer;
}

export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Resolves after `delayMs`, or as soon as `signal` aborts. */
export function sleep(clock: Clock, delayMs: number, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      stop();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const stop = clock.after(delayMs, wake);
    signal?.addEventListener("abort", wake);
  });
}

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}
