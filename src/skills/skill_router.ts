import type { SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import type { Account, Spent } from "../accounting/mod.ts";
import type { Part } from "../core/mod.ts";
import { isRefusal } from "../explain/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";
import type { AnswerSink, Outcome, Router, RouteRequest } from "../routing/mod.ts";
import { reportOutcome } from "./routing_report.ts";

export interface SkillRouteRequest extends RouteRequest {
  /** The most this request may cost, within the task's own budget. 0 allows free targets only. */
  budgetUsd?: number | undefined;
}

/** A skill can return either form as its own result. */
export type RouteResult =
  | { text: string; parts: Part[]; metadata: SmartRoutingOutput }
  | { failed: string; rejected: boolean; metadata: SmartRoutingOutput };

/** What all of a task's requests cost, and what they were expected to. */
export interface Spending {
  spent: Spent;
  /** `null` when one of them had no known price. */
  estimatedUsd: number | null;
}

/** What routing needs of a skill's context. */
interface Running {
  readonly signal: AbortSignal;
  readonly streaming: boolean;
  keepAlive(): () => void;
  emit(content: string | Part): void;
  restart(): boolean;
}

/**
 * Routes prompts for one task, within its caller's permissions and budget. Both methods reject
 * with an `AgentError` for an unknown model or combo, or for a part that no model can read.
 */
export interface SkillRouter {
  /** Makes the model's answer the task's answer, streamed when the caller is listening. */
  route(request: SkillRouteRequest, context: Running): Promise<RouteResult>;
  /** Returns the model's answer and shows the caller nothing. */
  ask(request: SkillRouteRequest, context: Running): Promise<RouteResult>;
  /** The task's total so far, its earlier rounds included. */
  readonly spending: Spending;
}

export interface RoutedTask {
  account: Account;
  /** For the task's earlier rounds. */
  estimatedUsd: number | null;
  conversationId: string | undefined;
  /** Whether the caller has come back to this conversation, and so is likely to again. */
  continuesContext: boolean;
  /** False when it is known from the start that text cannot be taken back. */
  restartable: boolean;
}

export class TaskRouter implements SkillRouter {
  readonly #router: Router;
  readonly #task: RoutedTask;
  #estimatedUsd: number | null;

  constructor(router: Router, task: RoutedTask) {
    this.#router = router;
    this.#task = task;
    this.#estimatedUsd = task.estimatedUsd;
  }

  get spending(): Spending {
    return { spent: this.#task.account.spent, estimatedUsd: this.#estimatedUsd };
  }

  // Both are bound, so that a skill may take them out of the router.
  readonly ask: SkillRouter["ask"] = (request, context) => this.#route(request, context);

  readonly route: SkillRouter["route"] = async (request, context) => {
    const show = (pieces: readonly (AnswerEvent | Part)[]): void => {
      const { reasoning, text } = joinText(pieces);
      if (reasoning && request.includeReasoning) {
        context.emit({ kind: "reasoning", text: reasoning });
      }
      if (text) context.emit(text);
    };
    const restart = this.#task.restartable ? context.restart : undefined;
    const sink = context.streaming ? { emit: show, restart } : undefined;
    const result = await this.#route(request, context, sink);
    if (!sink && "parts" in result) show(result.parts);
    return result;
  };

  async #route(
    request: SkillRouteRequest,
    { signal, keepAlive }: Running,
    sink?: AnswerSink,
  ): Promise<RouteResult> {
    const { budgetUsd } = request;
    const { account: whole, conversationId, continuesContext: expectsFollowUp } = this.#task;
    const account = budgetUsd === undefined ? whole : whole.limitedTo(budgetUsd);
    const release = keepAlive();
    const outcome = await this.#router
      .route({ conversationId, expectsFollowUp, ...request }, { account, signal, sink, via: "a2a" })
      .finally(release);
    this.#addEstimate(outcome);
    const metadata = reportOutcome(outcome, request, account.budgetUsd);
    if (outcome.ending.kind !== "answered") {
      return { failed: metadata.routing_explanation, rejected: isRefusal(outcome), metadata };
    }
    const { text, parts } = outcome.ending.answer;
    return { text, parts, metadata };
  }

  /** A request that called nobody leaves the estimate for those before it as it was. */
  #addEstimate({ estimatedUsd, trace }: Outcome): void {
    const before = this.#estimatedUsd;
    if (before === null || (before > 0 && trace.length === 0)) return;
    this.#estimatedUsd = estimatedUsd === null ? null : before + estimatedUsd;
  }
}

function joinText(pieces: readonly (AnswerEvent | Part)[]): { reasoning: string; text: string } {
  const joined = { reasoning: "", text: "" };
  for (const piece of pieces) {
    if ("text" in piece) joined["kind" in piece ? piece.kind : piece.type] += piece.text;
  }
  return joined;
}
