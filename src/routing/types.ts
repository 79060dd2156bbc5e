import type { SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import type { Message } from "../core/mod.ts";
import type { FailureClass, Prompt, Usage } from "../providers/mod.ts";
import type { Destination } from "./choosing/mod.ts";

export interface RouteRequest extends Prompt, Destination {
  /** Earlier turns, oldest first. The oldest are left out where a model's window is too small. */
  history?: readonly Message[] | undefined;
  /** The most this request may cost. 0 allows free targets only. */
  budgetUsd?: number | undefined;
}

/** How a request hears that its task has ended. A skill's context is one. */
export interface RouteControl {
  readonly aborted: boolean;
  onAbort(listener: () => void): () => void;
  keepAlive(): () => void;
}

/** Where an answer goes as it arrives. A skill's context is one. */
export interface AnswerSink {
  readonly streaming: boolean;
  emit(text: string): void;
  restart(): boolean;
}

/** A skill can return either form as its own result. */
export type RouteResult =
  | { text: string; metadata: SmartRoutingOutput }
  | { failed: string; rejected: boolean; metadata: SmartRoutingOutput };

/**
 * Routes prompts for one task, within its caller's permissions and budget. Both methods reject
 * with an `AgentError` for an unknown model or combo, or for a part that no model can read.
 */
export interface CallerRouter {
  /** Makes the model's answer the task's answer, streamed when the caller is listening. */
  route(request: RouteRequest, context: RouteControl & AnswerSink): Promise<RouteResult>;
  /** Returns the model's answer and shows the caller nothing. */
  ask(request: RouteRequest, context: RouteControl): Promise<RouteResult>;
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
