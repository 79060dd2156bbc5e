import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { useSession } from "../session.ts";
import { asError } from "./use_query.ts";

export interface RunRequest {
  skill: string;
  prompt: string;
  metadata: Record<string, unknown>;
}

/** A streamed task, as far as it has come. */
export interface Run {
  streaming: boolean;
  text: string;
  task?: Schemas["OmniTaskRef"];
  /** The skill's result metadata. */
  result?: Record<string, unknown> | undefined;
  error?: Error | undefined;
}

interface Runner {
  run: Run | undefined;
  start(request: RunRequest): Promise<void>;
  /** Keeps the stream open, so that its last event still tells what was spent. */
  cancel(): Promise<void>;
}

/** Streams one task at a time. Leaving the page hangs up, which cancels it. */
export function useRun(): Runner {
  const { stream, cancelTask } = useSession();
  const [run, setRun] = useState<Run>();
  const connection = useRef<AbortController>(null);
  useEffect(() => () => connection.current?.abort(), []);

  async function start(request: RunRequest): Promise<void> {
    const { signal } = connection.current = new AbortController();
    let current: Run = { streaming: true, text: "" };
    const update = (change: Partial<Run>): void => setRun(current = { ...current, ...change });
    update({});
    try {
      for await (const { task, chunk, metadata: result } of stream(request, { signal })) {
        const error = task.state === "failed" ? new Error(result?.error) : undefined;
        update({ task, text: current.text + (chunk?.content ?? ""), result, error });
      }
    } catch (thrown) {
      update({ error: asError(thrown) });
    }
    update({ streaming: false });
  }

  async function cancel(): Promise<void> {
    // This is refused only when the task has just ended, or the stream is about to fail too.
    if (run?.task) await cancelTask(run.task.id).catch(() => {});
  }

  return { run, start, cancel };
}
