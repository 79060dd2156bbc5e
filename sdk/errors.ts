import type { JsonObject, Schemas } from "./types.ts";

interface Details {
  status: number;
  code?: number | undefined;
  data?: unknown;
  retryAfterMs?: number | undefined;
}

/**
 * The server answered with an error. A failure to reach it is thrown as `fetch` threw it.
 *
 * @example
 * ```ts
 * import { ApiError, createClient } from "@omniroute-a2a/sdk";
 *
 * try {
 *   await createClient().getTask("no-such-task");
 * } catch (error) {
 *   if (!(error instanceof ApiError)) throw error;
 *   console.log(error.status, error.code, error.message);
 * }
 * ```
 */
export class ApiError extends Error {
  override readonly name: string = "ApiError";
  /** The HTTP status. It is 200 for most JSON-RPC errors. */
  readonly status: number;
  /** The JSON-RPC error code, if the call was JSON-RPC. */
  readonly code: number | undefined;
  /** A JSON-RPC error's `data`, or else the body of the reply. */
  readonly data: unknown;
  /** How long to wait before trying again, if the server said. */
  readonly retryAfterMs: number | undefined;

  constructor(message: string, details: Details) {
    super(message);
    this.status = details.status;
    this.code = details.code;
    this.data = details.data;
    this.retryAfterMs = details.retryAfterMs;
  }
}

/**
 * A task was made, and then failed, was refused by policy or was cancelled.
 *
 * @example
 * ```ts
 * import { createClient, TaskError } from "@omniroute-a2a/sdk";
 *
 * try {
 *   await createClient().send({ prompt: "Hello", metadata: { budget: 0 } });
 * } catch (error) {
 *   if (!(error instanceof TaskError)) throw error;
 *   console.log(error.task.id, error.metadata.policy_verdict);
 * }
 * ```
 */
export class TaskError extends ApiError {
  override readonly name: string = "TaskError";
  declare readonly data: Schemas["OmniTaskFailure"];
  /** The task's id and final state. */
  readonly task: Schemas["OmniTaskRef"];
  /** The skill's result metadata so far: for smart-routing, what was tried and what it cost. */
  readonly metadata: Partial<Schemas["Skills"]["smart-routing"]["output"]> & JsonObject;

  constructor(message: string, details: Details & { data: Schemas["OmniTaskFailure"] }) {
    const { task, metadata } = details.data;
    const wait = typeof metadata.retry_after_ms === "number" ? metadata.retry_after_ms : undefined;
    super(message, { ...details, retryAfterMs: details.retryAfterMs ?? wait });
    this.task = task;
    this.metadata = metadata;
  }
}

/**
 * A stream broke off before its task reached a final state, so its text is not the whole.
 *
 * @example
 * ```ts
 * import { createClient, StreamError } from "@omniroute-a2a/sdk";
 *
 * const client = createClient();
 * try {
 *   for await (const event of client.streamText("Hello")) console.log(event);
 * } catch (error) {
 *   if (!(error instanceof StreamError)) throw error;
 *   if (error.taskId) console.log(await client.getTask(error.taskId));
 * }
 * ```
 */
export class StreamError extends Error {
  override readonly name: string = "StreamError";
  /** The task, if the stream got far enough to name it. */
  readonly taskId: string | undefined;

  constructor(taskId: string | undefined, cause?: unknown) {
    super(`The stream ended before ${taskId ? `task ${taskId}` : "its task"} did`, { cause });
    this.taskId = taskId;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null;
}

function isTaskFailure(data: unknown): data is Schemas["OmniTaskFailure"] {
  return isObject(data) && isObject(data.task) && isObject(data.metadata);
}

function parseRetryAfter({ headers }: Response): number | undefined {
  const header = headers.get("retry-after") || NaN;
  // Proxies may give a date in place of seconds.
  const wait = Number(header) * 1000 || Math.max(0, new Date(header).getTime() - Date.now());
  return Number.isNaN(wait) ? undefined : wait;
}

function unexpected({ status, url, headers, type }: Response): string {
  const target = headers.get("location");
  if (target || type === "opaqueredirect") {
    return `${url} redirects to ${target ?? "another URL"}. Set baseUrl to where the server is.`;
  }
  return `Unexpected reply from ${url || "the server"} (HTTP ${status})`;
}

/** The error for a reply of any binding, or for one from a proxy on the way. */
export function errorFrom(response: Response, body: unknown): ApiError {
  const details = { status: response.status, retryAfterMs: parseRetryAfter(response), data: body };
  const error = isObject(body) ? body.error : undefined;
  if (typeof error === "string") return new ApiError(error, details);
  if (!isObject(error)) return new ApiError(unexpected(response), details);
  const message = String(error.message);
  if (!isObject(body) || !body.jsonrpc) return new ApiError(message, details);
  const { data } = error;
  const code = Number(error.code);
  return isTaskFailure(data)
    ? new TaskError(message, { ...details, code, data })
    : new ApiError(message, { ...details, code, data });
}
