import type { Client as FetchClient } from "openapi-fetch";
import type { paths } from "./generated/api.ts";
import { createPages, type Pages } from "./pages.ts";
import { type Api, restClient } from "./rest.ts";
import { type DialectClient, dialectClient } from "./rpc.ts";
import type { SendRequest } from "./request.ts";
import {
  run,
  type RunOptions,
  type RunRequest,
  type RunResult,
  type UntypedRunOptions,
} from "./run.ts";
import { send, type SendEvent, type SendResult, stream } from "./send.ts";
import { followText, sendForText, type TextEvent, type TextOptions } from "./text_stream.ts";
import { type CallOptions, type ClientOptions, createTransport } from "./transport.ts";
import type { BuiltInSkills, JsonObject, Schemas, SkillTypes, UntypedSkills } from "./types.ts";

type Side<Skills, Id, Name extends string> = Skills[Id & keyof Skills] extends
  Record<Name, infer Type> ? Type
  : never;

/** A client of a server that has these `Skills`, and runs `Default` when none is named. */
export interface Client<Skills = BuiltInSkills, Default = "smart-routing"> {
  /**
   * Runs a skill and waits for its result. Aborting cancels the task.
   *
   * @example
   * ```ts
   * import { createClient } from "@omniroute-a2a/sdk";
   *
   * const { text, metadata } = await createClient().send({
   *   system: "Answer in one line.",
   *   prompt: "What does this say?",
   *   files: [new Blob(["Routers pick models."], { type: "text/plain" })],
   *   metadata: { budget: 0.05 },
   * });
   * console.log(text, metadata.cost_envelope.actual);
   * ```
   *
   * @throws {TaskError} when the task fails, is refused by policy or is cancelled.
   * @throws {ApiError} when the server refuses the request.
   */
  send<Id extends keyof Skills = Default & keyof Skills>(
    request: string | SendRequest<Id, NoInfer<Side<Skills, Id, "input">>>,
    options?: CallOptions,
  ): Promise<SendResult<Side<Skills, Id, "output">>>;
  /**
   * Runs a skill and yields its OmniRoute events. The last has the final state, which may be
   * `failed` or `cancelled`. Aborting, or leaving the loop, cancels the task.
   *
   * @example
   * ```ts
   * import { createClient } from "@omniroute-a2a/sdk";
   *
   * for await (const { task, chunk } of createClient().stream("Hello")) {
   *   console.log(chunk?.content ?? task.state);
   * }
   * ```
   *
   * @throws {StreamError} when the connection drops.
   * @throws {ApiError} when the server refuses the request.
   */
  stream<Id extends keyof Skills = Default & keyof Skills>(
    request: string | SendRequest<Id, NoInfer<Side<Skills, Id, "input">>>,
    options?: CallOptions,
  ): AsyncGenerator<SendEvent<Side<Skills, Id, "output">>, void>;
  /**
   * Runs a skill and yields its text. After a dropped connection it resubscribes, with no gap or
   * repeat, and it never sends the prompt twice. Aborting, or leaving the loop, cancels the task.
   *
   * @example
   * ```ts
   * import { createClient } from "@omniroute-a2a/sdk";
   *
   * let shown = "";
   * for await (const event of createClient().streamText("Hello")) {
   *   if (event.type === "text") shown += event.text;
   *   if (event.type === "restart") shown = "";
   * }
   * console.log(shown);
   * ```
   *
   * @throws {TaskError} when the task fails, is refused by policy or is cancelled.
   * @throws {StreamError} when it cannot reconnect. The task runs on.
   * @throws {ApiError} when the server refuses the request.
   */
  streamText<Id extends keyof Skills = Default & keyof Skills>(
    request: string | SendRequest<Id, NoInfer<Side<Skills, Id, "input">>>,
    options?: TextOptions,
  ): AsyncGenerator<TextEvent<Side<Skills, Id, "output">>, void>;
  /**
   * Lets the model call your functions until it has an answer. The loop is one task with one
   * budget. Calls of one round run together, and aborting cancels the task.
   *
   * @example
   * ```ts
   * import { createClient } from "@omniroute-a2a/sdk";
   *
   * const { text } = await createClient().run({
   *   prompt: "What time is it?",
   *   tools: { clock: { description: "Tells the time.", execute: () => new Date().toISOString() } },
   * });
   * console.log(text);
   * ```
   *
   * @throws {TaskError} when the task fails, is refused or is cancelled, or passes `maxRounds`.
   * @throws {TypeError} for a tool with no JSON Schema, before anything is sent.
   * @throws {StreamError} when it cannot reconnect.
   * @throws {ApiError} when the server refuses the request.
   */
  run<Args>(request: RunRequest<Args>, options?: RunOptions): Promise<RunResult>;
  /** As `streamText`, from the beginning of a task that already exists. Leaving lets it run on. */
  followText(taskId: string, options?: TextOptions): AsyncGenerator<TextEvent, void>;
  /** Reads one of the caller's tasks, whatever dialect made it. An unknown id is an `ApiError`. */
  getTask(taskId: string, options?: CallOptions): Promise<Schemas["OmniTask"]>;
  /** Cancels one of the caller's tasks, which aborts its provider call. An ended one is an `ApiError`. */
  cancelTask(taskId: string, options?: CallOptions): Promise<Schemas["OmniTaskRef"]>;
  /** The JSON-RPC methods of the OmniRoute dialect. */
  omniroute: DialectClient<"omniroute">;
  /** The JSON-RPC methods of A2A 1.0. */
  v1: DialectClient<"v1">;
  /** The JSON-RPC methods of A2A 0.3. */
  v03: DialectClient<"v03">;
  /** Every REST route by name. An error reply throws an `ApiError`. */
  api: Api;
  /** Lists that fetch their pages as they are read. */
  list: Pages;
  /** The openapi-fetch client beneath, for response headers and middleware. It does not throw. */
  http: FetchClient<paths>;
}

/**
 * Makes a client. It holds no connection, so there is nothing to close.
 *
 * @example
 * ```ts
 * import { createClient } from "@omniroute-a2a/sdk";
 *
 * const client = createClient({ baseUrl: "http://127.0.0.1:20128" });
 * console.log((await client.send("Hello")).text);
 * ```
 *
 * @throws {TypeError} for a `baseUrl` that is not http(s), or an `apiKey` that no header can hold.
 * @typeParam Own The types of skills that an embedder added, by id.
 * @typeParam Default The server's `defaultSkill`.
 */
export function createClient<
  Own extends SkillTypes<Own> = Record<never, never>,
  Default extends keyof Own | keyof BuiltInSkills = "smart-routing",
>(options?: ClientOptions): Client<Omit<BuiltInSkills, keyof Own> & Own, Default>;
export function createClient(options: ClientOptions = {}): object {
  const transport = createTransport(options);
  const omniroute = dialectClient<"omniroute">(transport);
  const v1 = dialectClient<"v1">(transport, "1.0");
  const api = restClient(transport);
  const dialects = { omniroute, v1 };
  return {
    send: (request, options) => send(dialects, request, options),
    stream: (request, options) => stream(dialects, request, options),
    streamText: (request, options) => sendForText(dialects, request, options),
    run: (request, options) => run(dialects, request, options),
    followText: (taskId, options) => followText(v1, taskId, options),
    getTask: async (taskId, options) =>
      (await omniroute.call("tasks/get", { taskId }, options)).task,
    cancelTask: async (taskId, options) =>
      (await omniroute.call("tasks/cancel", { taskId }, options)).task,
    omniroute,
    v1,
    v03: dialectClient<"v03">(transport, "0.3"),
    api,
    list: createPages(api, v1),
    http: transport.http,
  } satisfies UntypedClient;
}

/** The client as it runs. Only the types tell one skill from another. */
interface UntypedClient
  extends Omit<Client<UntypedSkills>, "send" | "stream" | "streamText" | "run"> {
  send(request: string | SendRequest, options?: CallOptions): Promise<SendResult>;
  stream(request: string | SendRequest, options?: CallOptions): AsyncGenerator<SendEvent, void>;
  streamText(request: string | SendRequest, options?: TextOptions): AsyncGenerator<TextEvent, void>;
  run(request: RunRequest, options?: UntypedRunOptions): Promise<RunResult<JsonObject>>;
}
