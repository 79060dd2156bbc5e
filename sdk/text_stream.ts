import { Answer, type TextChange, textOf } from "./answer.ts";
import { ApiError, StreamError, TaskError } from "./errors.ts";
import { isClosing } from "./events.ts";
import type { DialectClient } from "./rpc.ts";
import type { CallOptions } from "./transport.ts";
import type { JsonObject, Schemas, SkillChoice } from "./types.ts";

const TASK_HAS_ENDED = -32004;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 8_000;
const CANCEL_TIMEOUT_MS = 5_000;

/** A prompt for the skill `Id`. With `contextId` it joins a conversation. */
export type TextRequest<Id = string, Input = JsonObject> =
  & {
    /** Text, or parts such as images. */
    prompt: string | Schemas["V1Part"][];
  }
  & Pick<Schemas["V1Message"], "contextId" | "taskId">
  & SkillChoice<Id, Input>;

/** How a text stream behaves. */
export interface TextOptions extends CallOptions {
  /** How often in a row to reconnect in vain before throwing a `StreamError`. @default 8 */
  reconnects?: number | undefined;
  /** Whether aborting, or leaving the loop early, lets the task run on. @default false */
  keepRunning?: boolean | undefined;
}

/** `start`, then any number of `text` and `restart`, then `done` or `input-required`. */
export type TextEvent<Output = JsonObject> =
  /** The task exists. */
  | { type: "start"; taskId: string; contextId: string }
  | TextChange
  /** The task is complete, and `text` is the whole answer. */
  | { type: "done"; text: string; metadata: Output }
  /** The skill asks something. Answer with another request that has this `taskId`. */
  | { type: "input-required"; taskId: string; question: string }
  /** In place of all the others, from a skill that answers without making a task. */
  | { type: "message"; text: string };

type V1 = DialectClient<"v1">;
type V1Event = Schemas["V1StreamEvent"];

export function sendForText(
  v1: V1,
  request: string | TextRequest,
  options: TextOptions = {},
): AsyncGenerator<TextEvent, void> {
  const { prompt, skill, metadata, ...ids }: TextRequest = typeof request === "string"
    ? { prompt: request }
    : request;
  const parts = typeof prompt === "string" ? [{ text: prompt }] : prompt;
  // Pages served over plain HTTP have no `crypto.randomUUID`.
  const messageId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const events = v1.stream("SendStreamingMessage", {
    message: { ...ids, messageId, role: "ROLE_USER", parts },
    metadata: { allow_restart: true, ...metadata, ...(skill && { skill }) },
  }, options);
  return readText(v1, events, options);
}

export function followText(
  v1: V1,
  taskId: string,
  options: TextOptions = {},
): AsyncGenerator<TextEvent, void> {
  const keepRunning = options.keepRunning ?? true;
  return readText(v1, subscribe(v1, taskId, options), { ...options, keepRunning });
}

async function* subscribe(v1: V1, id: string, options: CallOptions): AsyncGenerator<V1Event> {
  try {
    yield* v1.stream("SubscribeToTask", { id }, options);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === TASK_HAS_ENDED)) throw error;
    yield { task: await v1.call("GetTask", { id, historyLength: 0 }, options) };
  }
}

async function* readText(
  v1: V1,
  events: AsyncIterable<V1Event>,
  options: TextOptions,
): AsyncGenerator<TextEvent, void> {
  const { signal, headers, reconnects = 8, keepRunning } = options;
  const answer = new Answer();
  let taskId: string | undefined;
  let unfinished = true;
  try {
    for (let failures = 0;; failures++) {
      try {
        for await (const event of events) {
          if ("message" in event) return yield { type: "message", text: textOf(event.message) };
          if ("artifactUpdate" in event) {
            const { artifact, append } = event.artifactUpdate;
            for (const change of answer.update(artifact, append)) yield change;
            failures = 0;
            continue;
          }
          const { status, metadata = {}, contextId } = "task" in event
            ? event.task
            : event.statusUpdate;
          const id = "task" in event ? event.task.id : event.statusUpdate.taskId;
          unfinished = !isClosing(status.state);
          if (!taskId) yield { type: "start", taskId: taskId = id, contextId };
          if ("task" in event) yield* answer.restore(event.task.artifacts);
          if (!unfinished) return yield ending(id, status, metadata, answer.text);
          failures = 0;
        }
      } catch (error) {
        signal?.throwIfAborted();
        // With no id, only a second send could go on, and that might spend twice.
        if (!taskId || !unfinished || !mayPass(error)) throw error;
        if (failures >= reconnects) {
          unfinished = false;
          throw new StreamError(taskId, error);
        }
        await pause(pauseAfter(error, failures), signal);
        events = subscribe(v1, taskId, options);
      }
    }
  } finally {
    if (taskId && unfinished && !keepRunning) {
      // It may have ended meanwhile, and the caller has stopped listening.
      const limit = AbortSignal.timeout(CANCEL_TIMEOUT_MS);
      await v1.call("CancelTask", { id: taskId }, { headers, signal: limit }).catch(() => {});
    }
  }
}

function ending(
  id: string,
  { state, message }: Schemas["V1TaskStatus"],
  metadata: JsonObject,
  text: string,
): TextEvent {
  if (state === "TASK_STATE_COMPLETED") return { type: "done", text, metadata };
  if (state === "TASK_STATE_INPUT_REQUIRED") {
    return { type: "input-required", taskId: id, question: textOf(message) };
  }
  const task = { id, state: state === "TASK_STATE_CANCELED" ? "cancelled" : "failed" } as const;
  const reason = textOf(message) || `Task ${task.state}`;
  throw new TaskError(reason, { status: 200, data: { task, metadata } });
}

/** A lost connection, a busy server or one that is restarting, but no refusal. */
function mayPass(error: unknown): boolean {
  return !(error instanceof ApiError) || error.status === 429 || error.status >= 500;
}

function pauseAfter(error: unknown, failures: number): number {
  const asked = error instanceof ApiError ? error.retryAfterMs : undefined;
  return asked ?? Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}
