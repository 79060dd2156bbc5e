import type { StrategyName } from "../../schemas/config/routing.ts";
import type { Decision } from "../../schemas/routes/routing.ts";
import type { TraceEvent } from "../../schemas/skills/smart_routing.ts";
import type { Account, Charge, Spent } from "../accounting/mod.ts";
import type { Message, Metadata, Part } from "../core/mod.ts";
import type {
  AnswerEvent,
  Failure,
  FailureClass,
  FinishReason,
  Prompt,
  Protocol,
  Usage,
} from "../providers/mod.ts";

/** The names by which a request says where it should go. */
export interface Destination {
  model?: string | undefined;
  combo?: string | undefined;
  role?: string | undefined;
}

export interface RouteRequest extends Prompt, Destination {
  /** Earlier turns, oldest first. The oldest are left out where a model's window is too small. */
  history?: readonly Message[] | undefined;
  /** The caller's name for the conversation. Without one, it is known by how it opens. */
  conversationId?: string | undefined;
  /** Whether the caller has shown that it means to go on, as by naming the conversation itself. */
  expectsFollowUp?: boolean | undefined;
}

export interface RouteContext {
  /** Says who is asking, and pays for every call. */
  account: Account;
  signal: AbortSignal;
  /** Present when the caller reads the answer as it comes. */
  sink?: AnswerSink | undefined;
  /** Where the request came in, for the decision log. @default "a2a" */
  via?: Decision["via"] | undefined;
  /** Makes one call only, even to a target that is resting, to see whether it works. */
  probe?: boolean | undefined;
  /** Whether only another model reads the answer. */
  draft?: boolean | undefined;
}

/** Who is answering. */
export interface Source {
  provider: string;
  model: string;
  protocol: Protocol;
  /** The calls that failed before this one. */
  failedAttempts: number;
}

/**
 * Takes the events of one call only. They are held back until that call gives text, or reasoning
 * that the caller asked for, or ends well, so that failing over before then is silent.
 */
export interface AnswerSink {
  emit(events: readonly AnswerEvent[], source: Source): void;
  /** Takes back all that was emitted, and tells whether it could. Absent if it never can. */
  restart?: (() => boolean) | undefined;
}

export interface Router {
  /** Throws the `AgentError` with which `route` would refuse this out of hand. */
  check(request: RouteRequest): void;
  /**
   * Rejects with an `AgentError` for an unknown model or combo, a part that no model can read, a
   * faulty schema, or a store that is away. Every call has been paid for when it settles.
   */
  route(request: RouteRequest, context: RouteContext): Promise<Outcome>;
}

export interface Answer extends Source {
  /** Reasoning, text and tool calls, with their signatures. */
  parts: Part[];
  text: string;
  finish: FinishReason;
  /** Whether it was a budget, and not the caller's or the model's limit, that cut it short. */
  cutByBudget: boolean;
  charge: Charge;
  /** The provider's whole reply, when it was sent the caller's `native` request unstreamed. */
  native: Metadata | undefined;
  /** Why this target was chosen. */
  reason: string;
  droppedTurns: number;
}

export type Ending =
  | { kind: "answered"; answer: Answer }
  /** An embedder's hook refused the request or its answer. */
  | { kind: "blocked"; reason: string }
  | {
    kind: "no-target" | "over-budget";
    retryAfterMs: number | undefined;
    /** Whether what keeps the targets away is their rate limits and quotas. */
    rateLimited?: boolean;
  }
  | {
    kind:
      | "no-providers"
      /** The name stands for no configured model. */
      | "no-models"
      | "not-allowed"
      | "cancelled"
      | "out-of-attempts"
      | "filtered"
      /** Every provider that was tried refused the request itself. */
      | "bad-request"
      /** The prompt fits no target's window. */
      | "too-long"
      /** No answer fitted the request's schema. */
      | "invalid-answer"
      /** The answer broke off after a caller who can only append had read some of it. */
      | "cut";
  };

export interface Skip {
  target: string;
  reason: string;
}

/** A call that failed by itself, and was not called off. */
export interface FailedAttempt {
  /** `provider/model`. */
  target: string;
  protocol: Protocol;
  failure: Failure;
}

/** What became of one request. */
export interface Outcome {
  ending: Ending;
  /** What the request's name stood for. */
  pool: { name: string; strategy: StrategyName; freeOnly: boolean };
  /** The combo that is known to have run. */
  combo: string | null;
  trace: TraceEvent[];
  failures: readonly FailedAttempt[];
  /** The first few targets that were passed over. */
  skipped: readonly Skip[];
  /** Worked out before the first call; `null` when its price is unknown. */
  estimatedUsd: number | null;
  /** By this request's calls. The account has the total of its task. */
  spent: Spent;
  latencyMs: number;
}

/** One finished provider call. */
export interface AttemptReport {
  provider: string;
  /** `null` for a name that a caller made up for a gateway, so that labels stay bounded. */
  model: string | null;
  outcome: "success" | "hedge-lost" | FailureClass;
  latencyMs: number;
  /** `null` when the price is unknown. */
  costUsd: number | null;
  usage: Usage;
}
