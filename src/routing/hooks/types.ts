import type { Decision } from "../../../schemas/routes/routing.ts";
import type { Caller, Message, Part } from "../../core/mod.ts";
import type { FinishReason, Prompt } from "../../providers/mod.ts";

/** All that a model is about to be sent. It is a copy, which a hook may change. */
export interface HookRequest extends Omit<Prompt, "messages" | "native"> {
  /** The system prompt, the earlier turns and the new messages, with tool calls and results. */
  messages: Message[];
}

/** What a model answered. It is a copy, whose `parts` a hook may change. */
export interface HookAnswer {
  /** Reasoning, text and tool calls, in order. */
  parts: Part[];
  readonly provider: string;
  readonly model: string;
  readonly finish: FinishReason;
}

/** One object for both hooks of a call, so it can be the key of a `WeakMap`. */
export interface HookContext {
  readonly caller: Caller;
  /** The id of the task, or of the `/v1` request. */
  readonly taskId: string;
  /** Where the request came in. */
  readonly via: Decision["via"];
  /** Whether only another model will read the answer, as in a fusion's panel. */
  readonly draft: boolean;
  /** Aborts when the request is cancelled or the server stops. */
  readonly signal: AbortSignal;
}

/** Stops the call. The caller is told `refuse`, which is the reason. */
export interface HookRefusal {
  refuse: string;
}

/** A replacement, a refusal, or nothing to go on with the value that the hook was given. */
export type HookResult<Value> = Value | HookRefusal | void;

/**
 * An embedder's checks on every routed call, from any skill or front. A hook that throws, returns
 * something malformed or outlasts `timeouts.totalMs` fails the request.
 */
export interface Hooks {
  /** Runs once before a request goes to a model, however many providers are then tried. */
  before?(
    request: HookRequest,
    context: HookContext,
  ): HookResult<HookRequest> | Promise<HookResult<HookRequest>>;
  /** Runs on the whole answer before anyone sees any of it, so streams wait for it. */
  after?(
    answer: HookAnswer,
    context: HookContext,
  ): HookResult<Pick<HookAnswer, "parts">> | Promise<HookResult<Pick<HookAnswer, "parts">>>;
}
