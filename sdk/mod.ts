/**
 * A typed client for omniroute-a2a. Every type comes from the server's OpenAPI document.
 *
 * @example
 * ```ts
 * import { createClient } from "@omniroute-a2a/sdk";
 *
 * const client = createClient({ baseUrl: "http://127.0.0.1:20128" });
 * const { text, metadata } = await client.send("Write a haiku about routers.");
 * console.log(text, metadata.cost_envelope.actual);
 * ```
 *
 * @module
 */

export { type Client, createClient } from "./client.ts";
export { ApiError, StreamError, TaskError } from "./errors.ts";
export type { components, operations, paths } from "./generated/api.ts";
export type { Pages } from "./pages.ts";
export type { FileInput, Prompt, SendRequest } from "./request.ts";
export type { Api, ApiRequest, ApiResult } from "./rest.ts";
export type { Dialect, DialectClient, Params, Result, StreamEvent } from "./rpc.ts";
export type { RunOptions, RunRequest, RunResult } from "./run.ts";
export type { SendEvent, SendResult } from "./send.ts";
export type { TextEvent, TextOptions, TextRequest } from "./text_stream.ts";
export type { StandardSchema, Tool, ToolCall, ToolResult } from "./tools.ts";
export type { CallOptions, ClientOptions } from "./transport.ts";
export type { BuiltInSkills, Schemas, SkillTypes, UntypedSkills } from "./types.ts";
