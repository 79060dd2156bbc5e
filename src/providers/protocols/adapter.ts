import type { Message, Metadata } from "../../core/mod.ts";
import type { FinishReason, Prompt } from "../prompt.ts";
import type { Quirks } from "../quirks.ts";
import type { Call, Compatibility, Usage } from "../types.ts";

/**
 * How a provider says that its answer ended. "unusable" is a model that failed at this request, as
 * with a malformed tool call; "failed" is a provider that broke off.
 */
export type ProviderFinish = FinishReason | "filter" | "unusable" | "failed";

/** A piece of a tool call. The pieces of one call share a `key`. */
export interface ToolInput {
  type: "tool-input";
  key: unknown;
  id?: string | undefined;
  name?: string | undefined;
  /** Adds to the arguments. */
  delta?: string | undefined;
  /** Replaces the arguments. */
  arguments?: string | undefined;
  signature?: Metadata | undefined;
}

/** What a provider's chunks become. A reply that is not streamed is one chunk. */
export type StreamPart =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | { type: "signature"; signs: "reasoning" | "text"; data: Metadata }
  | ToolInput
  /** Output that our model of a turn has no part for, which only a native caller can read. */
  | { type: "other-output" }
  /** Shows that the model is at work on output that it hides. */
  | { type: "activity" }
  /** Counts that replace earlier ones. `output` covers everything read so far. */
  | { type: "usage"; usage: Partial<Usage>; costUsd?: number | undefined }
  | { type: "metadata"; model: string | undefined; combo?: string | undefined }
  | { type: "finish"; finish: ProviderFinish; reason: string }
  | { type: "error"; payload: unknown }
  /** The protocol's last event. */
  | { type: "end" };

export type Emit = (part: StreamPart) => void;

/** Reads the chunks of one reply. Their fields are unchecked, and it may throw at a wrong type. */
export type Decoder = (payload: object) => void;

/** A call, fitted to what its model accepts. */
export interface ModelRequest {
  call: Call;
  quirks: Quirks;
  /** Without what the model refuses, and with instructions for what it has no field for. */
  prompt: Prompt;
  stream: boolean;
}

/** What we made of one chunk, where that differs from what the chunk says. */
export interface Amendment {
  text: string;
  inlineReasoning: string;
  finish: FinishReason | undefined;
}

/** One wire protocol. */
export interface Adapter {
  /** The header that carries a key, unless the provider names another. */
  authHeader: string;
  /** The tool call ids that it accepts. */
  callIds: RegExp;
  /** How many stop sequences it takes. We look for the rest ourselves. */
  maxStopSequences: number;
  hasSeed: boolean;
  headers?(compatibility: Compatibility): Record<string, string>;
  /** What follows the base URL. */
  path(request: ModelRequest): string;
  /** The body, but for the fields of `pin`. `messages` are the prompt's, prepared for this model. */
  encode(request: ModelRequest, messages: readonly Message[]): Metadata;
  /** Fits a body that a caller wrote in this protocol to the model. Absent if no front speaks it. */
  fitNative?(request: ModelRequest, body: Metadata): Metadata;
  /** The fields that nothing may override: the model, the output cap and the stream flag. */
  pin(request: ModelRequest): Metadata;
  createDecoder(emit: Emit, streamed: boolean): Decoder;
  /** Rewrites a chunk for a native caller. */
  amend?(payload: object, amendment: Amendment): void;
  /** The chunk to assume when a counted stream closes with no finish reason. */
  implyFinish?(finish: "stop" | "length"): Metadata;
}

/** Reads a protocol's finish reasons, in any letter case. One that is not listed is a failure. */
export function defineFinishes(
  reasons: Partial<Record<ProviderFinish, string[]>>,
): (reason: unknown, emit: Emit) => void {
  const kinds = ["stop", "length", "tool-calls", "filter", "unusable"] as const;
  const known = new Map(
    kinds.flatMap((kind) => (reasons[kind] ?? []).map((reason) => [reason.toLowerCase(), kind])),
  );
  return (given, emit) => {
    if (given === undefined || given === null || given === "") return;
    const reason = typeof given === "string" ? given : JSON.stringify(given);
    emit({ type: "finish", finish: known.get(reason.toLowerCase()) ?? "failed", reason });
  };
}

/** Emits a field that holds text. Some servers write a token of digits as a number. */
export function emitText(type: "text" | "reasoning", value: unknown, emit: Emit): void {
  if (value === undefined || value === null || value === "") return;
  if (typeof value === "object") throw new TypeError("Text was expected");
  emit({ type, text: String(value) });
}

/** A tool call's arguments as JSON text, which some servers give already parsed. */
export function readArguments(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === "string" ? value : JSON.stringify(value);
}
