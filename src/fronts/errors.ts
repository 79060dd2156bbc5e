// Refusals and failures, with the statuses and words that each protocol's clients act on.
import type { AnthropicError, OpenAiError } from "../../schemas/fronts/common.ts";
import { ERROR_TABLE } from "../a2a/mod.ts";
import { AgentError, type ErrorKind, isObject, SECOND } from "../core/mod.ts";
import { explainOutcome } from "../explain/mod.ts";
import type { Failure, Protocol } from "../providers/mod.ts";
import type { Outcome } from "../routing/mod.ts";

interface FrontErrorOptions {
  code?: string | undefined;
  param?: string | undefined;
  retryAfterMs?: number | undefined;
  /** Whether sending the same request again would not help, though its status says it might. */
  final?: boolean | undefined;
  /** A provider's own error in the front's protocol. Clients match its wording to recover. */
  body?: unknown;
}

interface StatusRow {
  kind: ErrorKind;
  openAi: string;
  anthropic: string;
  code?: string;
}

const INVALID = "invalid_request_error";
const SERVER_FAULT: StatusRow = {
  kind: "task-failed",
  openAi: "server_error",
  anthropic: "api_error",
  code: "server_error",
};

// deno-fmt-ignore
const STATUSES: Readonly<Record<number, StatusRow>> = {
  400: { kind: "invalid-params", openAi: INVALID, anthropic: INVALID },
  401: { kind: "unauthorized", openAi: INVALID, anthropic: "authentication_error", code: "invalid_api_key" },
  402: { kind: "forbidden", openAi: "insufficient_quota", anthropic: "billing_error", code: "insufficient_quota" },
  403: { kind: "forbidden", openAi: "permission_error", anthropic: "permission_error" },
  404: { kind: "not-found", openAi: INVALID, anthropic: "not_found_error" },
  413: { kind: "too-large", openAi: INVALID, anthropic: "request_too_large" },
  429: { kind: "rate-limited", openAi: "rate_limit_error", anthropic: "rate_limit_error", code: "rate_limit_exceeded" },
};

export class FrontError extends AgentError {
  readonly status: number;
  readonly details: FrontErrorOptions;

  constructor(status: number, message: string, details: FrontErrorOptions = {}) {
    super((STATUSES[status] ?? SERVER_FAULT).kind, message, details);
    this.status = status;
    this.details = details;
  }

  static from(error: AgentError): FrontError {
    if (error instanceof FrontError) return error;
    const { kind, retryAfterMs } = error;
    // The router names its fields as A2A sends them.
    const message = error.message.replace(/^Invalid params: (metadata\.)?/, "");
    const param = typeof error.data?.field === "string" ? error.data.field : undefined;
    if (param === "model") return new FrontError(404, message, { code: "model_not_found", param });
    const final = kind === "disabled";
    return new FrontError(ERROR_TABLE[kind].rest, message, { retryAfterMs, param, final });
  }
}

export function encodeOpenAiError({ status, message, details }: FrontError): OpenAiError {
  const { openAi: type, code } = STATUSES[status] ?? SERVER_FAULT;
  return {
    error: { message, type, code: details.code ?? code ?? null, param: details.param ?? null },
  };
}

export function encodeAnthropicError({ status, message }: FrontError): AnthropicError {
  return { type: "error", error: { type: (STATUSES[status] ?? SERVER_FAULT).anthropic, message } };
}

/** Why a request got no answer. */
export function explainFailure(outcome: Outcome, protocol: Protocol): FrontError {
  const { status, lead = "", ...details } = classify(outcome, protocol);
  return new FrontError(status, lead + explainOutcome(outcome), details);
}

function classify(
  { ending, failures }: Outcome,
  protocol: Protocol,
): FrontErrorOptions & { status: number; lead?: string } {
  const findOwn = (wanted: Failure["class"]): unknown =>
    failures.findLast((attempt) =>
      attempt.protocol === protocol && attempt.failure.class === wanted &&
      isObject(attempt.failure.body) && isObject(attempt.failure.body.error)
    )?.failure.body;
  switch (ending.kind) {
    case "over-budget":
      return { status: 402, retryAfterMs: ending.retryAfterMs, final: true };
    case "not-allowed":
      return { status: 403, code: "model_not_allowed", param: "model" };
    case "no-models":
      return { status: 404, code: "model_not_found", param: "model" };
    case "no-providers":
      return { status: 503, final: true };
    case "blocked":
      return { status: 400, code: "blocked_by_policy" };
    case "filtered":
      return { status: 400, code: "content_filter", body: findOwn("content-filter") };
    case "bad-request":
      return { status: 400, body: findOwn("refused") };
    case "too-long": {
      const { lead, sign } = protocol === "anthropic" ? ANTHROPIC_OVERFLOW : OPENAI_OVERFLOW;
      const own = findOwn("context-overflow");
      const body = own && JSON.stringify(own).includes(sign) ? own : undefined;
      return { status: 400, code: OPENAI_OVERFLOW.sign, lead, body };
    }
    case "invalid-answer":
      return { status: 502, code: "invalid_answer", final: true };
    case "no-target": {
      const { retryAfterMs, rateLimited } = ending;
      if (rateLimited) return { status: 429, retryAfterMs: retryAfterMs ?? SECOND };
      if (retryAfterMs !== undefined) return { status: 503, retryAfterMs };
      // With no call made and nothing to wait for, no target can take this request as it is.
      return failures.length === 0 ? { status: 400, code: "unsupported_request" } : { status: 502 };
    }
    default:
      return { status: 502 };
  }
}

// A client compacts its conversation when it finds these words.
const ANTHROPIC_OVERFLOW = { sign: "prompt is too long", lead: "prompt is too long. " };
const OPENAI_OVERFLOW = {
  sign: "context_length_exceeded",
  lead: "This model's maximum context length is passed: your input exceeds the context window. ",
};
