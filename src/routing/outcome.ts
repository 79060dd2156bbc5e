import { addSpent, NOTHING_SPENT, type Spent, toUsd } from "../accounting/mod.ts";
import { isoTime, newId } from "../core/mod.ts";
import type { EndedAttempt } from "./attempt.ts";
import type { Choice, Chooser, Pool } from "./choosing/mod.ts";
import type { PendingDecision } from "./decision_log.ts";
import type { Trace } from "./trace.ts";
import type { Answer, Ending, Outcome, RouteContext, RouteRequest, Source } from "./types.ts";

/** A request to one pool that has run its course. */
export interface Finished {
  request: RouteRequest;
  pool: Pool;
  chooser: Chooser;
  trace: Trace;
  ending: Ending;
  startedAt: number;
  latencyMs: number;
}

/** Each ending in one line, for the decision log and for whoever words an outcome. */
export const HEADLINES: Record<Ending["kind"], string> = {
  "answered": "Answered.",
  "no-providers": "No provider is configured.",
  "no-models": "No configured model takes part.",
  "no-target": "No target could answer.",
  "over-budget": "No target fits the budget.",
  "not-allowed": "The request is outside this key's allowedTargets.",
  "blocked": "This server's policy refused the call.",
  "cancelled": "The task ended before an answer came.",
  "out-of-attempts": "No answer came within routing.maxAttempts.",
  "filtered": "The provider's content filter refused the request.",
  "bad-request": "Every provider that was tried found the request invalid.",
  "too-long": "The prompt is too long for every target.",
  "invalid-answer": "No answer fitted the response format.",
  "cut": "The answer was cut off, and text that was already streamed cannot be taken back.",
};

export function describeSource({ plan, target }: Choice, trace: Trace): Source {
  return {
    provider: plan.providerId,
    model: plan.model.id,
    protocol: plan.model.protocol ?? target.host.provider.protocol,
    failedAttempts: trace.failedAttempts.length,
  };
}

export function buildAnswer(
  { choice, result, charge, limitedBy }: EndedAttempt,
  trace: Trace,
): Answer {
  const { provider, model, protocol, failedAttempts } = describeSource(choice, trace);
  const { parts, text, finish = "stop", native, gateway, responseModel } = result;
  return {
    provider: gateway?.provider ?? provider,
    model: gateway?.model ?? responseModel ?? model,
    protocol,
    failedAttempts,
    parts,
    text,
    finish,
    cutByBudget: finish === "length" && limitedBy !== "request",
    charge,
    native,
    reason: result.ignored
      ? `${choice.reason}. Left out, as it does not take them: ${result.ignored.join(", ")}`
      : choice.reason,
    droppedTurns: choice.excerpt.droppedTurns,
  };
}

export function describePool({ name, strategy, recipe, profile }: Pool): Outcome["pool"] {
  return { name, strategy: recipe?.kind ?? strategy, freeOnly: profile.freeOnly ?? false };
}

export function sumSpent(parts: readonly Spent[]): Spent {
  return parts.reduce(addSpent, NOTHING_SPENT);
}

export function buildOutcome(
  { request, pool, chooser, trace, ending, latencyMs }: Finished,
): Outcome {
  const planned = trace.primary?.target ?? chooser.overBudget;
  const estimated = planned ? chooser.estimateUsd(planned) : Infinity;
  const ours = pool.kind === "combo" || pool.kind === "auto" && request.combo !== undefined;
  const theirs = trace.attempts.find(({ outcome }) => outcome === "success")?.result.gateway?.combo;
  return {
    ending,
    pool: describePool(pool),
    combo: ours && trace.primary ? pool.name : theirs ?? null,
    trace: trace.events,
    failures: trace.failedAttempts.flatMap(({ choice, result: { failure } }) => {
      const { protocol } = describeSource(choice, trace);
      return failure ? { target: choice.target.name, protocol, failure } : [];
    }),
    skipped: chooser.skips.listed,
    estimatedUsd: estimated === Infinity ? null : estimated,
    spent: sumSpent(trace.attempts.map(({ charge }) => charge)),
    latencyMs,
  };
}

/** What the decision log keeps. A provider's own words stay out: they may quote the prompt. */
export function buildDecision(
  { request, pool, chooser, trace, startedAt, latencyMs }: Finished,
  { ending, combo, spent }: Outcome,
  { account: { taskId, caller }, via = "a2a" }: RouteContext,
): PendingDecision {
  const answer = ending.kind === "answered" ? ending.answer : undefined;
  const unanswered = ending.kind === "cancelled" ? "cancelled" : "failed";
  const refused = ["not-allowed", "over-budget", "blocked"].includes(ending.kind);
  return {
    id: newId(),
    taskId,
    via,
    owner: caller.owner,
    timestamp: trace.events[0]?.timestamp ?? isoTime(startedAt),
    requested: request.combo ?? request.model ?? "auto",
    requestedCombo: request.combo ?? null,
    combo,
    strategy: pool.strategy,
    outcome: answer ? "answered" : refused ? "refused" : unanswered,
    provider: answer?.provider ?? null,
    model: answer?.model ?? null,
    reason: answer?.reason ?? HEADLINES[ending.kind],
    latencyMs,
    cost: toCostUsd(spent),
    costIsEstimate: spent.cost !== null && spent.estimated,
    candidates: chooser.shortlist,
    skipped: chooser.skips.listed,
    moreSkipped: chooser.skips.more,
    attempts: trace.attempts.map(({ choice, outcome, result, latencyMs, charge }) => ({
      target: choice.target.name,
      connectionId: choice.modelKey.key.connection.id,
      outcome,
      status: result.failure?.status,
      latencyMs,
      cost: toCostUsd(charge),
    })),
  };
}

export function toCostUsd({ cost }: Spent): number | null {
  return cost === null ? null : toUsd(cost);
}
