import { useEffect, useRef, useState } from "preact/hooks";
import { type Client, type Schemas, TaskError } from "../client.ts";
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

export interface Runner {
  run: Run | undefined;
  start(request: RunRequest): Promise<void>;
  /** Keeps the stream open, so that its last event still tells what was spent. */
  cancel(): Promise<void>;
}

/** Streams one task at a time. Unmounting cancels it. */
export function useRun({ streamText, api }: Client): Runner {
  const [run, setRun] = useState<Run>();
  const connection = useRef<AbortController>(null);
  const taskId = useRef<Promise<string | undefined>>(null);
  useEffect(() => () => connection.current?.abort(), []);

  async function start(request: RunRequest): Promise<void> {
    const { signal } = connection.current = new AbortController();
    const started = Promise.withResolvers<string | undefined>();
    taskId.current = started.promise;
    let current: Run = { streaming: true, text: "" };
    const update = (change: Partial<Run>): void => setRun(current = { ...current, ...change });
    update({});
    try {
      for await (const event of streamText(request, { signal })) {
        if (event.type === "start") {
          started.resolve(event.taskId);
          update({ task: { id: event.taskId, state: "working" } });
        } else if (event.type === "done") {
          const task = current.task && { ...current.task, state: "completed" as const };
          update({ task, text: event.text, result: event.metadata });
        } else if (event.type === "restart") update({ text: "" });
        else if (event.type === "input-required") update({ text: current.text + event.question });
        else if ("text" in event) update({ text: current.text + event.text });
      }
    } catch (thrown) {
      if (thrown instanceof TaskError) update({ task: thrown.task, result: thrown.metadata });
      if (current.task?.state !== "cancelled") update({ error: asError(thrown) });
    }
    started.resolve(undefined);
    update({ streaming: false });
  }

  async function cancel(): Promise<void> {
    const id = await taskId.current;
    if (id) await api.cancelTask({ path: { id } });
  }

  return { run, start, cancel };
}
