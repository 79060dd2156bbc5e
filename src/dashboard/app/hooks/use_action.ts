import { useEffect, useRef, useState } from "preact/hooks";
import { connect, UnreachableError } from "../client.ts";
import { asError, LIVE_MS } from "./use_query.ts";

export interface Action<Inputs extends unknown[]> {
  /** Does nothing while a run with the same first input, such as a row's id, is under way. */
  run(...inputs: Inputs): Promise<void>;
  busy: boolean;
  error: Error | undefined;
}

/** Something the operator does, with whether it is under way and why it last failed. */
export function useAction<Inputs extends unknown[]>(
  act: (...inputs: Inputs) => Promise<unknown>,
): Action<Inputs> {
  const { current: running } = useRef(new Set<unknown>());
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();

  // "Cannot be reached" is shown only for as long as it is true.
  useEffect(() => {
    if (!(error instanceof UnreachableError)) return;
    const { api } = connect(undefined);
    const clear = (): void => setError((last) => last === error ? undefined : last);
    const timer = setInterval(() => api.checkLiveness().then(clear, () => {}), LIVE_MS);
    return () => clearInterval(timer);
  }, [error]);

  async function run(...inputs: Inputs): Promise<void> {
    if (running.has(inputs[0])) return;
    running.add(inputs[0]);
    setBusy(true);
    setError(undefined);
    await act(...inputs).catch((thrown) => setError(asError(thrown)));
    running.delete(inputs[0]);
    setBusy(running.size > 0);
  }
  return { run, busy, error };
}
