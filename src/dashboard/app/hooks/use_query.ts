import { useEffect, useState } from "preact/hooks";

export interface Query<Data> {
  /** The last good answer. It stays while a refresh is under way, and when one fails. */
  data: Data | undefined;
  error: Error | undefined;
  refresh(): void;
}

export const ONCE = Infinity;
export const LIVE_MS = 2_000;
export const CALM_MS = 10_000;

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/**
 * Runs `load` when `inputs` change, and again `everyMs` after each answer, so that a slow server
 * gets no pile of requests. A failure is tried again. Nothing is asked while the tab is hidden.
 */
export function useQuery<Data>(
  everyMs: number,
  inputs: readonly unknown[],
  load: () => Promise<Data>,
): Query<Data> {
  const [answer, setAnswer] = useState<{ data?: Data; error?: Error }>({});
  const [refreshes, setRefreshes] = useState(0);

  const refresh = (): void => setRefreshes((n) => n + 1);

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    async function poll(): Promise<void> {
      if (signal.aborted) return;
      if (document.hidden) {
        return document.addEventListener("visibilitychange", poll, { once: true, signal });
      }
      const next = await load().then(
        (data) => ({ data, error: undefined }),
        (thrown) => ({ error: asError(thrown) }),
      );
      if (signal.aborted) return;
      setAnswer((last) => ({ ...last, ...next }));
      const delay = next.error ? Math.min(everyMs, CALM_MS) : everyMs;
      if (delay !== ONCE) setTimeout(poll, delay);
    }
    poll();
    addEventListener("online", refresh, { signal });
    return () => stop.abort();
  }, [...inputs, everyMs, refreshes]);

  return { data: answer.data, error: answer.error, refresh };
}
