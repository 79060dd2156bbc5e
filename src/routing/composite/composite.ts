import { AgentError } from "../../core/mod.ts";
import { narrowScope, type Pool, type Scope } from "../choosing/mod.ts";
import { describePool, sumSpent } from "../outcome.ts";
import { type PoolServices, routeToPool } from "../pool_router.ts";
import type { Outcome, RouteContext, RouteRequest } from "../types.ts";
import { runFusion } from "./fusion.ts";
import { tryInTurn } from "./in_turn.ts";
import { runPipeline } from "./pipeline.ts";
import type { Stages } from "./stages.ts";

/** Runs a combo that takes several calls to answer. The outcome covers them all. */
export async function routeComposite(
  services: PoolServices,
  pool: Pool,
  scope: Scope,
  given: RouteRequest,
  context: RouteContext,
): Promise<Outcome> {
  if (given.native?.untranslatable) {
    const message = `The combo "${pool.name}" cannot honour ${given.native.untranslatable}`;
    throw new AgentError("invalid-params", message);
  }
  const { clock, memory } = services.runtime;
  const startedAt = clock.now();
  const calls: Outcome[] = [];
  const stages: Stages = {
    clock,
    memory,
    allows: scope.allows,
    avoids(target): boolean {
      const { firstTokenMs } = services.config.current.timeouts;
      return target.isStalled(clock.now(), firstTokenMs) && !target.isProbeDue(clock.now());
    },
    async route(inner, request, context): Promise<Outcome> {
      const { recipe } = inner;
      const before = calls.length;
      const last = recipe?.kind === "fusion"
        ? await runFusion(recipe, request, context, stages)
        : recipe
        ? await runPipeline(recipe, request, context, stages)
        : inner.composite && await tryInTurn(inner, request, context, stages);
      if (last) return { ...last, spent: sumSpent(calls.slice(before).map(({ spent }) => spent)) };
      const outcome = await routeToPool(
        services,
        inner,
        narrowScope(inner, scope),
        request,
        context,
      );
      calls.push(outcome);
      return outcome;
    },
  };
  // The stages change the messages, so the caller's own body cannot be passed on.
  const last = await stages.route(pool, { ...given, native: undefined }, context);
  const trace = calls.flatMap((call) => call.trace)
    .sort((a, b) => a.timestamp.localeCompare(b.timestamp));
  const estimates = calls.map(({ estimatedUsd }) => estimatedUsd ?? NaN);
  const estimatedUsd = estimates.reduce((sum, usd) => sum + usd, 0);
  const { ending } = last;
  return {
    // Once a call has been made, the request was not refused out of hand.
    ending: trace.length > 0 && (ending.kind === "over-budget" || ending.kind === "not-allowed")
      ? { kind: "no-target", retryAfterMs: undefined }
      : ending,
    pool: describePool(pool),
    combo: trace.length > 0 ? pool.name : null,
    trace,
    failures: calls.flatMap(({ failures }) => failures),
    skipped: last.skipped,
    estimatedUsd: Number.isNaN(estimatedUsd) ? null : estimatedUsd,
    spent: last.spent,
    latencyMs: clock.now() - startedAt,
  };
}
