// What goes to a model and what comes back, in no protocol's terms.
import type { Protocol } from "../../schemas/config/providers.ts";
import type {
  Message,
  Metadata,
  ReasoningEffort,
  ResponseFormat,
  Signature,
  Tool,
  ToolCallPart,
} from "../core/mod.ts";

export interface Prompt {
  /** Data parts are sent as JSON text. A file must be an image or a PDF, with its media type. */
  messages: readonly Message[];
  tools?: readonly Tool[] | undefined;
  toolChoice?: "auto" | "none" | "required" | { name: string } | undefined;
  parallelToolCalls?: boolean | undefined;
  reasoningEffort?: ReasoningEffort | undefined;
  /** Whether the caller wants to read the reasoning, which some protocols show only on request. */
  includeReasoning?: boolean | undefined;
  maxOutputTokens?: number | undefined;
  temperature?: number | undefined;
  topP?: number | undefined;
  seed?: number | undefined;
  stop?: readonly string[] | undefined;
  responseFormat?: ResponseFormat | undefined;
  /** The caller's extra fields for the request body, by provider id. */
  providerOptions?: Readonly<Record<string, Metadata>> | undefined;
  native?: NativeRequest | undefined;
}

/**
 * The same request as its caller wrote it. A target that speaks this protocol is sent this, with
 * only the model, the output cap and the like changed, so that fields we do not know pass through.
 */
export interface NativeRequest {
  protocol: Protocol;
  body: Metadata;
  /** The body with only this provider's signatures. An empty id leaves none. */
  bodyFor?: ((providerId: string) => Metadata) | undefined;
  /** Makes one reply of the events, for a caller who wants that of a call that is streamed. */
  assemble?: ((events: readonly Metadata[]) => Metadata) | undefined;
  /** Headers that switch a vendor's features on, such as `anthropic-beta`; names in lower case. */
  headers: Readonly<Record<string, string>>;
  /** The field that no other protocol can honour, if there is one. Their targets are skipped. */
  untranslatable?: string | undefined;
}

export type FinishReason = "stop" | "length" | "tool-calls";

/** One piece of an answer, as it arrives. */
export type AnswerEvent =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  /** Signs and closes the reasoning so far, which may have had no visible text. */
  | { type: "signature"; signature: Signature }
  /** Comes when the answer has ended well. */
  | { type: "tool-call"; call: ToolCallPart }
  /** One event of the provider's stream, given beside the others when it was sent `native`. */
  | { type: "native"; name: string | undefined; payload: Metadata };
