import type { ModelUse, Protocol } from "../../schemas/config/providers.ts";
import type { Message } from "../core/mod.ts";

export type { ModelUse, Protocol };

/** USD per million tokens. A cache rate that is absent equals `input`. */
export interface Rates {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
}

export interface Price extends Rates {
  /** Rates for the whole call once its prompt is longer than `aboveInputTokens`; ascending. */
  tiers?: readonly (Rates & { aboveInputTokens: number })[] | undefined;
}

export interface Model {
  id: string;
  /** `null` when unknown, here and below. */
  contextWindow: number | null;
  maxOutputTokens: number | null;
  price: Price | null;
  images: boolean;
  pdfs: boolean;
  reasoning: boolean;
  /**
   * What `auto` may choose this model for; empty keeps it out of `auto`. A model declared in the
   * config is "general" unless it says otherwise.
   */
  uses: readonly ModelUse[];
  /** False for a model that refuses `temperature` and `top_p`, which are then left out. */
  sampling?: boolean | undefined;
  /** The cap's name for this model, unless its provider's switches name one. */
  maxTokensField?: MaxTokensField | undefined;
}

export type MaxTokensField = "max_tokens" | "max_completion_tokens";

/** Where servers that share a protocol differ. */
export interface Switches {
  maxTokensField?: MaxTokensField | undefined;
  /** False for a server that refuses `stream_options`. */
  streamOptions?: boolean | undefined;
  anthropicVersion?: string | undefined;
  /** The header that carries the key, in lower case. `authorization` gets a bearer token. */
  authHeader?: string | undefined;
  /** Sent with every call; names in lower case. */
  headers?: Readonly<Record<string, string>> | undefined;
}

/** OAuth 2 client credentials. */
export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  clientAuth: "basic" | "post";
  scope?: string | undefined;
  audience?: string | undefined;
}

/** One way of authenticating to a provider. A provider that needs no key has one, with none. */
export interface Connection {
  /** Safe to show, stable across reloads and nodes, and unique across providers. */
  id: string;
  apiKey?: string | undefined;
}

export interface Provider {
  id: string;
  name: string;
  protocol: Protocol;
  baseUrl: string;
  connections: readonly Connection[];
  models: readonly Model[];
  /** Limits from the config, for each connection. */
  quota: Partial<Record<`${"requests" | "tokens"}Per${"Minute" | "Day"}`, number | undefined>>;
  freeTier: boolean;
  noAuth: boolean;
  /** Whether it runs on this machine or a private network. */
  local: boolean;
  /** Whether it is a full OmniRoute gateway, which takes any model or combo name. */
  gateway: boolean;
  switches?: Switches | undefined;
  oauth?: OAuthClient | undefined;
  /** Present when only the server knows its models: what to assume of those that it lists. */
  discovery?: { catalog: readonly Model[]; price: Price | null } | undefined;
}

/** Token counts. The three input counts are disjoint; `output` includes `reasoning`. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, at twice the input rate. */
  cacheWriteHour?: number;
  output: number;
  reasoning: number;
}

export type ResponseFormat =
  | { type: "text" }
  | { type: "json_object" }
  | {
    type: "json_schema";
    json_schema: {
      name?: string | undefined;
      schema: Record<string, unknown>;
      strict?: boolean | undefined;
    };
  };

export interface Prompt {
  /** Data parts are sent as JSON text. A file must be an image or a PDF, with its media type. */
  messages: readonly Message[];
  maxOutputTokens?: number | undefined;
  temperature?: number | undefined;
  topP?: number | undefined;
  stop?: readonly string[] | undefined;
  responseFormat?: ResponseFormat | undefined;
}

export interface Call {
  provider: Provider;
  connection: Connection;
  model: Model;
  prompt: Prompt;
  /** The tokens that the window leaves for the answer, for a protocol that must send a cap. */
  windowRoom?: number | undefined;
  timeouts: { firstTokenMs: number; idleMs: number; totalMs: number };
  /** Streams the call. Gets the text of each network read, never an empty string. */
  onText?: ((text: string) => void) | undefined;
}

export type FailureClass =
  | "aborted"
  | "credit-gone"
  | "bad-key"
  | "context-overflow"
  | "content-filter"
  | "model-unavailable"
  | "daily-quota"
  | "rate-limit"
  /** This request cannot pass on this key, though others can: fail over, with no penalty. */
  | "unfit-request"
  /** A resting socket closed as it was reused, which says nothing of the provider's health. */
  | "stale-socket"
  | "broken"
  | "callers-fault";

export interface Failure {
  class: FailureClass;
  /** Short, and free of secrets. */
  message: string;
  status?: number | undefined;
  retryAfterMs?: number | undefined;
  /** Whether the provider asked not to be sent this call again. */
  final?: boolean | undefined;
}

/** What a provider's rate-limit headers say about one limit. */
export interface QuotaReading {
  /** Such as "requests" or "tokens". */
  unit: string;
  limit: number | null;
  remaining: number;
  resetAt: number | null;
}

export interface CallResult {
  /** Absent when the call gave a whole answer. */
  failure?: Failure | undefined;
  /** All the text received, also when the call failed. */
  text: string;
  /** Whether the answer stopped at the output cap. */
  truncated: boolean;
  /** False when the provider surely did no work: it was never reached, or it refused the call. */
  billable: boolean;
  /** Counts as reported; `output` is absent unless the provider gave it in final form. */
  usage: Partial<Usage>;
  /** What is known of the output when it has no final count: the last count, and the reasoning. */
  uncounted?: { leastOutput: number; thoughts: string } | undefined;
  reportedCostUsd?: number | undefined;
  responseModel?: string | undefined;
  /** What a gateway said it did. */
  gateway?: { provider?: string; model?: string; combo?: string } | undefined;
  quota: readonly QuotaReading[];
}

/** A call under way. `result` never rejects. */
export interface PendingCall {
  result: Promise<CallResult>;
  /** Closes the provider's socket; the result is then an "aborted" failure. */
  abort(): void;
}

export type TokenStatus = "none" | "valid" | "expiring" | "expired" | "failed";

export interface ListedModel {
  id: string;
  contextWindow: number | null;
}

export interface ProviderClient {
  call(call: Call): PendingCall;
  /** The state of the provider's OAuth token, or `null` when it does not use OAuth. */
  oauthStatus(provider: Provider): TokenStatus | null;
  close(): Promise<void>;
}
