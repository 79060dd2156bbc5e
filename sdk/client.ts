import type { Client as FetchClient } from "openapi-fetch";
import type { paths } from "./generated/api.ts";
import { createPages, type Pages } from "./pages.ts";
import { type Api, restClient } from "./rest.ts";
import { type DialectClient, dialectClient } from "./rpc.ts";
import { paramsOf, type SendEvent, type SendRequest, type SendResult, withText } from "./send.ts";
import {
  followText,
  sendForText,
  type TextEvent,
  type TextOptions,
  type TextRequest,
} from "./text_stream.ts";
import { type CallOptions, type ClientOptions, createTransport } from "./transport.ts";
import type { BuiltInSkills, Schemas, SkillTypes, UntypedSkills } from "./types.ts";

type Side<Skills, Id, Name extends string> = Skills[Id & keyof Skills] extends
  Record<Name, infer Type> ? Type
  : never;

/** A client of a server that has these `Skills`, and runs `Default` when none is named. */
export interface Client<Skills = BuiltInSkills, Default = "smart-routing"> {
  /**
   * Runs a skill and waits for its result. Throws a `TaskError` unless the task completes.
   * Aborting cancels the task.
   */
  send<Id extends keyof Skills = Default & keyof Skills>(
    request: string | SendRequest<Id, NoInfer<Side<Skills, Id, "input">>>,
    options?: CallOptions,
  ): Promise<SendResult<Side<Skills, Id, "output">>>;
  /**
   * Runs a skill and yields its OmniRoute events. The last has the final state, which may be
   * `failed` or `cancelled`. Aborting, or leaving the loop, cancels the task.
   */
  stream<Id extends keyof Skills = Default & keyof Skills>(
    request: string | SendRequest<Id, NoInfer<Side<Skills, Id, "input">>>,
    options?: CallOptions,
  ): AsyncGenerator<SendEvent<Side<Skills, Id, "output">>, void>;
  /**
   * Runs a skill over A2A 1.0 and yields its text. After a dropped connection it resubscribes, with
   * no gap or repeat, and it never sends the prompt twice. Throws a `TaskError` if the task fails or
   * is cancelled. Aborting, or leaving the loop, cancels the task.
   */
  streamText<Id extends keyof Skills = Default & keyof Skills>(
    request: string | TextRequest<Id, NoInfer<Side<Skills, Id, "input">>>,
    options?: TextOptions,
  ): AsyncGenerator<TextEvent<Side<Skills, Id, "output">>, void>;
  /** As `streamText`, from the beginning of a task that already exists. Leaving lets it run on. */
  followText(taskId: string, options?: TextOptions): AsyncGenerator<TextEvent, void>;
  /** Reads one of the caller's tasks, whatever dialect made it. */
  getTask(taskId: string, options?: CallOptions): Promise<Schemas["OmniTask"]>;
  /** Cancels one of the caller's tasks, which aborts its provider call. */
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
  return {
    send: async (request, options) =>
      withText(await omniroute.call("message/send", paramsOf(request), options)),
    stream: (request, options) => omniroute.stream("message/stream", paramsOf(request), options),
    streamText: (request, options) => sendForText(v1, request, options),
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
interface UntypedClient extends Omit<Client<UntypedSkills>, "send" | "stream" | "streamText"> {
  send(request: string | SendRequest, options?: CallOptions): Promise<SendResult>;
  stream(request: string | SendRequest, options?: CallOptions): AsyncGenerator<SendEvent, void>;
  streamText(request: string | TextRequest, options?: TextOptions): AsyncGenerator<TextEvent, void>;
}
