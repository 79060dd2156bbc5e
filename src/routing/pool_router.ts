import type { Config } from "../config/mod.ts";
import type { Live, Runtime } from "../core/mod.ts";
import type { ProviderClient } from "../providers/mod.ts";
import { AnswerChecker, type SchemaValidator } from "./answer_check/mod.ts";
import { AttemptLoop } from "./attempt_loop.ts";
import { type Affinities, Chooser, Conversation, type Pool, type Scope } from "./choosing/mod.ts";
import type { DecisionLog } from "./decision_log.ts";
import type { Health } from "./health/mod.ts";
import { HookedCall, type Hooks } from "./hooks/mod.ts";
import { buildDecision, buildOutcome, toCostUsd } from "./outcome.ts";
import { Trace } from "./trace.ts";
import type { AttemptReport, Ending, Outcome, RouteContext, RouteRequest } from "./types.ts";

export interface PoolServices {
  runtime: Runtime;
  config: Live<Config>;
  client: ProviderClient;
  health: Health;
  affinities: Affinities;
  validator: SchemaValidator;
  decisions: DecisionLog;
  hooks: Hooks | undefined;
  attemptListeners: readonly ((attempt: AttemptReport) => void)[];
}

/** Gets one answer from the targets of a pool, and puts on record how that went. */
export async function routeToPool(
  services: PoolServices,
  pool: Pool,
  scope: Scope,
  given: RouteRequest,
  context: RouteContext,
): Promise<Outcome> {
  const { runtime, config: { current: config }, client, health, hooks } = services;
  const { clock } = runtime;
  const { account, signal, probe = false } = context;
  const { owner } = account.caller;
  const startedAt = clock.now();
  // A probe carries no caller's text, and shows none of the model's.
  const hooked = hooks && !probe
    ? new HookedCall({ hooks, runtime, context, timeoutMs: config.timeouts.totalMs })
    : undefined;
  const request = hooked ? await hooked.before(given) : given;
  const { sink } = hooked ?? context;
  const conversation = new Conversation(request, request.history, pool.smallestWindow);
  const affinity = services.affinities.find(
    request,
    owner,
    pool.name,
    conversation.tokens,
    startedAt,
  );
  const checker = new AnswerChecker(request, owner, services.validator);
  if (checker.checksText) await checker.checkSchema();
  const live = sink !== undefined && !sink.restart;
  const chooser = new Chooser(
    { request, conversation, affinity, account, config, pool, scope, live, probe, startedAt },
  );
  const trace = new Trace();
  let ending: Ending;
  try {
    ending = hooked?.ending ?? findObstacle(config, pool, scope) ?? await new AttemptLoop({
      maxAttempts: probe ? 1 : config.routing.maxAttempts,
      signal,
      sink,
      chooser,
      checker,
      trace,
      health,
      client,
      clock,
      request,
      conversation,
      affinity,
      account,
      config,
    }).run();
  } finally {
    reportAttempts(services, trace, account.taskId);
  }
  if (hooked) ending = await hooked.after(ending);
  const latencyMs = clock.now() - startedAt;
  const finished = { request, pool, chooser, trace, ending, startedAt, latencyMs };
  const outcome = buildOutcome(finished);
  services.decisions.add(buildDecision(finished, outcome, context));
  return hooked ? hooked.withholdQuotes(outcome) : outcome;
}

function findObstacle(config: Config, pool: Pool, scope: Scope): Ending | undefined {
  if (config.providers.length === 0) return { kind: "no-providers" };
  if (scope.members.length > 0) return undefined;
  if (pool.members.length > 0) return { kind: "not-allowed" };
  return scope.reserves.length > 0 ? undefined : { kind: "no-models" };
}

function reportAttempts(services: PoolServices, trace: Trace, taskId: string): void {
  for (const { choice: { target, plan }, outcome, latencyMs, charge } of trace.attempts) {
    const report = {
      provider: plan.providerId,
      model: target.madeUp ? null : plan.model.id,
      outcome,
      latencyMs,
      costUsd: toCostUsd(charge),
      usage: charge.usage,
    };
    for (const listener of services.attemptListeners) listener(report);
  }
  for (const { choice: { target }, outcome, result } of trace.failedAttempts) {
    const fields = { taskId, target: target.name, outcome, status: result.failure?.status };
    services.runtime.log.warn("provider call failed", fields);
  }
}
