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

/** A task's metadata starts as the caller's own, which must not be taken for the router's report. */
function isEcho({ metadata, input }: Task, name: keyof Routed): boolean {
  return JSON.stringify(metadata[name]) === JSON.stringify(input.metadata?.[name]);
}

/** What the router reported about a task. */
export function findRouted(task: Task): Routed | undefined {
  const { metadata } = task;
  return !isEcho(task, "resilience_trace") && isRouted(metadata) ? metadata : undefined;
}

/** The tool calls that the model made last, which the task itself holds no results for. */
export function findOpenCalls(task: Task): Schemas["ChatToolCall"][] {
  const calls = task.metadata.tool_calls;
  return Array.isArray(calls) && !isEcho(task, "tool_calls") ? calls : [];
}

export function findReasoning(task: Task): string | undefined {
  const { reasoning } = task.metadata;
  return typeof reasoning === "string" && !isEcho(task, "reasoning") ? reasoning : undefined;
}

/** The start of the last user message, which is what the task asks. */
export function previewPrompt({ input }: Task): string {
  const message = input.messages.findLast(({ role }) => role === "user") ?? input.messages.at(-1);
  return message?.content.slice(0, 200).trim() || "(no text)";
}

export type Call = Schemas["LedgerEntry"];

/** The endpoints at which a request makes no task. */
export const FRONTS: Readonly<Partial<Record<string, string>>> = {
  chat: "/v1/chat/completions",
  responses: "/v1/responses",
  messages: "/v1/messages",
};

export function nameTarget({ provider, model }: Pick<Call, "provider" | "model">): string {
  return `${provider}/${model}`;
}

export function sortByStart(calls: readonly Call[]): Call[] {
  return calls.toSorted((a, b) =>
    a.startedAt.localeCompare(b.startedAt) || a.id.localeCompare(b.id)
  );
}

export interface Spend {
  usd: number | null;
  estimated: boolean;
}

/**
 * What a task has cost: as the router reported or, where it could not because the task still runs
 * or the server died, as the ledger has it.
 */
export function findSpend(task: Task, calls: readonly Call[]): Spend | undefined {
  const reported = findRouted(task)?.cost_envelope;
  const ended = calls.filter(({ outcome }) => outcome !== "running");
  if (ended.length === 0) {
    return reported && { usd: reported.actual, estimated: reported.actual_is_estimate };
  }
  return {
    usd: ended.some(({ cost }) => cost === null)
      ? null
      : ended.reduce((sum, { cost }) => sum + (cost ?? 0), 0),
    estimated: ended.some(({ estimated }) => estimated),
  };
}

/** The target that answered a task, or else the last that was called. */
export function findTarget(task: Task, calls: readonly Call[]): string | undefined {
  const routed = findRouted(task);
  const last = sortByStart(calls).at(-1) ?? routed?.resilience_trace.at(-1);
  return routed?.response_model && !isRunning(task)
    ? `${routed.provider}/${routed.response_model}`
    : last && nameTarget(last);
}

/** Whether the router's report is missing or, in a tool loop that was cut short, out of date. */
export function needsLedger(task: Task): boolean {
  return task.state !== "completed";
}
