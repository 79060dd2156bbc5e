import { Answer, joinText, type TextChange } from "./answer.ts";
import { ApiError, StreamError, TaskError } from "./errors.ts";
import { isClosing } from "./events.ts";
import {
  continues,
  encodeOmniroute,
  encodeV1,
  fitsOneMessage,
  newId,
  type SendRequest,
  toRequest,
} from "./request.ts";
import type { DialectClient, Dialects } from "./rpc.ts";
import { findToolCalls, type ToolCall } from "./tools.ts";
import { type CallOptions, extend } from "./transport.ts";
import type { JsonObject, Schemas } from "./types.ts";

const TASK_HAS_ENDED = -32004;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 8_000;
const CANCEL_TIMEOUT_MS = 5_000;

/** What `streamText` takes, which is what `send` does. */
export type TextRequest<Id = string, Input = JsonObject> = SendRequest<Id, Input>;

/** How a text stream behaves. */
export interface TextOptions extends CallOptions {
  /** How often in a row to reconnect in vain before throwing a `StreamError`. @default 8 */
  reconnects?: number | undefined;
  /** Whether aborting, or leaving the loop early, lets the task run on. @default false, unless there is an `idempotencyKey` */
  keepRunning?: boolean | undefined;
}

/** `start`, then any number of `text` and `restart`, then `done` or `input-required`. */
export type TextEvent<Output = JsonObject> =
  /** The task exists. */
  | { type: "start"; taskId: string; contextId: string }
  | TextChange
  /** The task is complete, and `text` is the whole answer. */
  | { type: "done"; text: string; metadata: Output }
  /** The skill asks something, or calls tools. Answer with a request that has this `taskId`. */
  | { type: "input-required"; taskId: string; question: string; toolCalls?: ToolCall[] }
  /** In place of all the others, from a skill that answers without making a task. */
  | { type: "message"; text: string };

type V1 = DialectClient<"v1">;
type V1Event = Schemas["V1StreamEvent"];

export async function* sendForText(
  dialects: Dialects,
  given: string | SendRequest,
  options: TextOptions = {},
): AsyncGenerator<TextEvent, void> {
  const { v1 } = dialects;
  const { keepRunning = options.idempotencyKey !== undefined } = options;
  const asked = toRequest(given);
  const request = { ...asked, metadata: { allow_restart: true, ...asked.metadata } };
  if (continues(request) || fitsOneMessage(request)) {
    const events = v1.stream("SendStreamingMessage", await encodeV1(request), options);
    return yield* readText(v1, events, extend(options, { keepRunning }));
  }
  const taskId = await startWithHistory(dialects, request, options);
  yield* readText(v1, subscribe(v1, taskId, options), extend(options, { keepRunning }), taskId);
}

/** Only OmniRoute's dialect takes earlier turns. Given a key, its task outlives the connection. */
async function startWithHistory(
  { omniroute }: Dialects,
  request: SendRequest,
  options: CallOptions,
): Promise<string> {
  const { idempotencyKey = newId() } = options;
  const params = await encodeOmniroute(request);
  const events = omniroute.stream("message/stream", params, extend(options, { idempotencyKey }));
  for await (const { task } of events) return task.id;
  throw new StreamError(undefined);
}

/** How a stream of text ended, and for which task. */
interface Ended {
  taskId: string;
  contextId: string;
  last: Extract<TextEvent, { type: "done" | "input-required" }>;
}

export async function readToEnd(
  events: AsyncIterable<TextEvent>,
  onEvent?: (event: TextEvent) => void,
): Promise<Ended> {
  let start: Omit<Ended, "last"> | undefined;
  for await (const event of events) {
    onEvent?.(event);
    if (event.type === "start") start = event;
    if (start && (event.type === "done" || event.type === "input-required")) {
      return { ...start, last: event };
    }
  }
  throw new Error("The skill answered with a bare message and no task. Read it with streamText.");
}

/** The task may have ended meanwhile, and the caller has stopped listening. */
export async function cancelQuietly(v1: V1, id: string, { headers }: CallOptions): Promise<void> {
  const signal = AbortSignal.timeout(CANCEL_TIMEOUT_MS);
  await v1.call("CancelTask", { id }, { headers, signal }).catch(() => {});
}

export function followText(
  v1: V1,
  taskId: string,
  options: TextOptions = {},
): AsyncGenerator<TextEvent, void> {
  const keepRunning = options.keepRunning ?? true;
  return readText(v1, subscribe(v1, taskId, options), extend(options, { keepRunning }));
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
  taskId?: string,
): AsyncGenerator<TextEvent, void> {
  const { signal, reconnects = 8, keepRunning } = options;
  const answer = new Answer();
  let started = false;
  let unfinished = true;
  try {
    for (let failures = 0;; failures++) {
      try {
        for await (const event of events) {
          if ("message" in event) return yield { type: "message", text: joinText(event.message) };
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
          if (!started) yield { type: "start", taskId: taskId = id, contextId };
          started = true;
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
    if (taskId && unfinished && !keepRunning) await cancelQuietly(v1, taskId, options);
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
    const event = { type: "input-required", taskId: id, question: joinText(message) } as const;
    const toolCalls = findToolCalls(message);
    return toolCalls.length > 0 ? { ...event, toolCalls } : event;
  }
  const task = { id, state: state === "TASK_STATE_CANCELED" ? "cancelled" : "failed" } as const;
  const reason = joinText(message) || `Task ${task.state}`;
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
