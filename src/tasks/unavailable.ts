// A caller who is told only to try again would pay for the same work twice. So a 503 about a task
// that exists names it, and says what becomes of it.
import { AgentError, SECOND } from "../core/mod.ts";
import type { TaskState } from "./task.ts";

export function isStoreAway(error: unknown): error is AgentError {
  return error instanceof AgentError && error.kind === "unavailable";
}

export function taskGoesOn(id: string, cause: string): AgentError {
  const message = `${cause} The task ${id} goes on; read it later, and do not send it again.`;
  return new AgentError("unavailable", message, { data: { task: { id, state: "working" } } });
}

/** The run is over, and its ending waits for the store. */
export function endingNotStored(id: string, state: TaskState): AgentError {
  const fate = `The store is unavailable. The task ${id} will be stored as ${state} when the ` +
    "store is back, or as failed if this server stops first.";
  if (state === "completed" || state === "input-required") {
    const message = `${fate} Its work is paid for: read it later, and do not send it again.`;
    return new AgentError("unavailable", message, { data: { task: { id, state: "working" } } });
  }
  return new AgentError("unavailable", `${fate} Try again shortly.`, {
    retryAfterMs: SECOND,
    data: { task: { id, state: "failed" } },
  });
}
