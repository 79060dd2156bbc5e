import { useState } from "preact/hooks";
import { asError } from "./use_query.ts";

export interface Action<Inputs extends unknown[]> {
  /** Does nothing while an earlier run is under way. */
  run(...inputs: Inputs): Promise<void>;
  busy: boolean;
  error: Error | undefined;
}

/** Something the operator does, with whether it is under way and why it last failed. */
export function useAction<Inputs extends unknown[]>(
  act: (...inputs: Inputs) => Promise<unknown>,
): Action<Inputs> {
  const [{ busy, error }, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  async function run(...inputs: Inputs): Promise<void> {
    if (busy) return;
    setState({ busy: true });
    try {
      await act(...inputs);
      setState({ busy: false });
    } catch (thrown) {
      setState({ busy: false, error: asError(thrown) });
    }
  }
  return { run, busy, error };
}
