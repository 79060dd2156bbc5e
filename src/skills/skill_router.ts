import type { SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import type { Account } from "../accounting/mod.ts";
import type { Part } from "../core/mod.ts";
import { isRefusal } from "../explain/mod.ts";
import type { AnswerSink, Router, RouteRequest } from "../routing/mod.ts";
import { reportOutcome } from "./routing_report.ts";

export interface SkillRouteRequest extends RouteRequest {
  /** The most this request may cost, within the task's own budget. 0 allows free targets only. */
  budgetUsd?: number | undefined;
}

/** A skill can return either form as its own result. */
export type RouteResult =
  | { text: string; parts: Part[]; metadata: SmartRoutingOutput }
  | { failed: string; rejected: boolean; metadata: SmartRoutingOutput };

/** What routing needs of a skill's context. */
interface Running {
  readonly signal: AbortSignal;
  readonly streaming: boolean;
  keepAlive(): () => void;
  emit(text: string): void;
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
}

export function createSkillRouter(
  router: Router,
  taskAccount: Account,
  restartable: boolean,
): SkillRouter {
  async function ask(
    request: SkillRouteRequest,
    { signal, keepAlive }: Running,
    sink?: AnswerSink,
  ): Promise<RouteResult> {
    const { budgetUsd } = request;
    const account = budgetUsd === undefined ? taskAccount : taskAccount.limitedTo(budgetUsd);
    const release = keepAlive();
    const outcome = await router.route(request, { account, signal, sink }).finally(release);
    const metadata = reportOutcome(outcome, request, account.budgetUsd);
    if (outcome.ending.kind !== "answered") {
      return { failed: metadata.routing_explanation, rejected: isRefusal(outcome), metadata };
    }
    const { text, parts } = outcome.ending.answer;
    return { text, parts, metadata };
  }

  return {
    ask: (request, context) => ask(request, context),
    async route(request, context): Promise<RouteResult> {
      if (!context.streaming) {
        const result = await ask(request, context);
        if ("text" in result) context.emit(result.text);
        return result;
      }
      return await ask(request, context, {
        emit: (events) =>
          context.emit(events.map((event) => event.type === "text" ? event.text : "").join("")),
        restart: restartable ? context.restart : undefined,
      });
    },
  };
}
