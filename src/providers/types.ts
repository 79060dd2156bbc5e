import type { ModelEntry, ModelUse, Protocol } from "../../schemas/config/providers.ts";
import type { Metadata, Part, ReasoningEffort } from "../core/mod.ts";
import type { AnswerEvent, FinishReason, Prompt } from "./prompt.ts";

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

/** What a model refuses or needs. The vendors' are in `quirks.ts`; an error may reveal others. */
export interface ModelQuirks {
  /** False for a model that refuses `temperature` and `top_p`, which are then left out. */
  sampling?: boolean | undefined;
  /** False for a model that refuses stop sequences. We then cut its text ourselves. */
  stop?: boolean | undefined;
  seed?: boolean | undefined;
  /** False for a model that takes its instructions only in the user's turn. */
  systemRole?: boolean | undefined;
  /** The most that it enforces. The rest of a response format is told to it in words. */
  structuredOutput?: "schema" | "json" | "none" | undefined;
  /** The reasoning efforts that it accepts; the nearest is sent. Empty if it takes none. */
  efforts?: readonly ReasoningEffort[] | undefined;
  /** False for a model that thinks by a budget of tokens, and not by a level. */
  adaptiveThinking?: boolean | undefined;
  /** True where every assistant message must carry `reasoning_content`. */
  echoReasoning?: boolean | undefined;
  streamOptions?: boolean | undefined;
  /** The cap's name for this model, unless its provider names one. */
  maxTokensField?: MaxTokensField | undefined;
}

export interface Model extends ModelQuirks {
  id: string;
  /** `null` when unknown, here and below. */
  contextWindow: number | null;
  maxOutputTokens: number | null;
  price: Price | null;
  images: boolean;
  pdfs: boolean;
  reasoning: boolean;
  /** False for a model that cannot call tools. */
  tools?: boolean | undefined;
  /** The protocol that reaches this model, where it is not its provider's. */
  protocol?: Protocol | undefined;
  /** True where reasoning is billed on top of the output cap, so that the cap bounds no cost. */
  capExcludesReasoning?: boolean | undefined;
  /** The operator's extra fields for the request body, over the provider's. */
  extraBody?: Metadata | undefined;
  /**
   * What `auto` may choose this model for; empty keeps it out of `auto`. A model declared in the
   * config is "general" unless it says otherwise.
   */
  uses: readonly ModelUse[];
}

export type MaxTokensField = "max_tokens" | "max_completion_tokens";

/** Where servers that share a protocol differ. */
export interface Compatibility {
  maxTokensField?: MaxTokensField | undefined;
  /** False for a server that refuses `stream_options`. */
  streamOptions?: boolean | undefined;
  anthropicVersion?: string | undefined;
  /** The header that carries the key, in lower case. `authorization` gets a bearer token. */
  authHeader?: string | undefined;
  /** Sent with every call; names in lower case. */
  headers?: Readonly<Record<string, string>> | undefined;
}

export type OAuthClient = ClientCredentials | ServiceAccount;

/** A Google service account, which signs its own request for a token. */
export interface ServiceAccount {
  tokenUrl: string;
  email: string;
  privateKey: string;
  privateKeyId?: string | undefined;
}

/** OAuth 2 client credentials. */
export interface ClientCredentials {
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

/** How a provider's models follow from its config and the catalog, whose feed can change. */
export interface ModelPlan {
  vendor: string | undefined;
  declared: Readonly<Record<string, ModelEntry>>;
  auto: readonly string[] | undefined;
  /** What the catalog gives: models for `auto` too, models by name alone, or only their facts. */
  catalog: "short-list" | "by-name" | "facts";
  /** The price of a model that has none of its own. */
  price: Price | null;
  /** Whether a model may have a protocol of its own from the catalog. */
  mixesProtocols: boolean;
  /** Whether the server may have models that nobody listed. */
  takesAnyModel: boolean;
  asksServer: boolean;
}

export interface Provider {
  id: string;
  name: string;
  protocol: Protocol;
  baseUrl: string;
  /** The base URL of a protocol, where its path differs from `baseUrl`'s. The origin never does. */
  protocolUrls?: Partial<Record<Protocol, string>> | undefined;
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
  /** Whether closing a stream ends its bill. */
  stopsOnDisconnect: boolean;
  /** The catalog provider that it is, or extends. */
  vendor?: string | undefined;
  compatibility?: Compatibility | undefined;
  /** The operator's extra fields for the request body. */
  extraBody?: Metadata | undefined;
  oauth?: OAuthClient | undefined;
  modelPlan?: ModelPlan | undefined;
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

export interface Call {
  provider: Provider;
  connection: Connection;
  model: Model;
  prompt: Prompt;
  /** The caller's credential, for bounding memory and for keeping its data apart at the provider. */
  owner: string;
  /** The same for every turn of a conversation, and safe to show a provider. */
  conversationKey(): string;
  /** Whether another turn is likely, so that a protocol which caches on request should ask. */
  cachePrompt: boolean;
  /** The tokens that the window leaves for the answer, for a protocol that must send a cap. */
  windowRoom?: number | undefined;
  timeouts: { firstTokenMs: number; idleMs: number; streamMs: number; totalMs: number };
  /** Closes the provider's socket. The result is then an "aborted" failure. */
  signal: AbortSignal;
  /**
   * Streams the call. It gets the events of each network read together. `progressed` says that the
   * read held real output, even if hidden or unfinished, and not only pings or blank text.
   */
  onEvents?: ((events: readonly AnswerEvent[], progressed: boolean) => void) | undefined;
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
  /** The answer came whole but breaks the request's schema or tools. Only the router says this. */
  | "invalid-answer"
  /** The reply passed `limits.providerReplyBytes`. */
  | "oversized-reply"
  /** A refusal that we do not recognise: the target's, until other providers refuse it too. */
  | "refused";

export interface Failure {
  class: FailureClass;
  /** Short, and free of secrets. */
  message: string;
  status?: number | undefined;
  retryAfterMs?: number | undefined;
  /** Whether the provider asked not to be sent this call again. */
  final?: boolean | undefined;
  /** Facts about the model that the error revealed, with which the same request may pass. */
  learned?: Partial<Model> | undefined;
  /** The provider's error body, free of secrets, for a front that speaks the same protocol. */
  body?: unknown;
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
  /** The reasoning, text and tool calls received, in order, also when the call failed. */
  parts: Part[];
  /** The text among them, joined. */
  text: string;
  /** Absent when the call failed. */
  finish?: FinishReason | undefined;
  /** The whole reply as the provider wrote it, when it was asked in the caller's own protocol. */
  native?: Metadata | undefined;
  /** The request's settings that were left out, since the model does not take them. */
  ignored?: string[] | undefined;
  /** False when the provider surely did no work: it was never reached, or it refused the call. */
  billable: boolean;
  /** Whether the provider itself ended the answer, well or with an error, and so writes no more. */
  ended?: boolean | undefined;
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

export type TokenStatus = "none" | "valid" | "expiring" | "expired" | "failed";

export interface ProviderClient {
  /** Never rejects. */
  call(call: Call): Promise<CallResult>;
  /** The state of the provider's OAuth token, or `null` when it does not use OAuth. */
  oauthStatus(provider: Provider): TokenStatus | null;
  close(): Promise<void>;
}
