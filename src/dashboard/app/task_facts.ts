import type { Schemas } from "./client.ts";

type Task = Schemas["OmniTask"];
type Metadata = Task["metadata"];
export type Routed = Schemas["Skills"]["smart-routing"]["output"];

export function isRunning({ state }: Pick<Task, "state">): boolean {
  return state === "submitted" || state === "working";
}

/** Whether a skill's result metadata is the router's. */
export function isRouted(result: Metadata): result is Metadata & Routed {
  return Array.isArray(result.resilience_trace) && "cost_envelope" in result;
}

/**
 * What the router reported about a task. A task's metadata starts as the caller's own, so a report
 * that the caller sent is not taken for the router's.
 */
export function routedOf({ metadata, input }: Task): Routed | undefined {
  const isEcho = (name: keyof Routed): boolean =>
    JSON.stringify(metadata[name]) === JSON.stringify(input.metadata?.[name]);
  return !isEcho("resilience_trace") && isRouted(metadata) ? metadata : undefined;
}

/** The start of the last message, which is what the task asks. */
export function promptOf({ input }: Task): string {
  return input.messages.at(-1)?.content.slice(0, 200).trim() || "(no text)";
}
