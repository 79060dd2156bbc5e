import type { Decision } from "../../schemas/routes/routing.ts";
import type { SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import { type Charge, toUsd } from "../accounting/mod.ts";
import { flat, formatUsd, isoTime, newId, SECOND } from "../core/mod.ts";
import type { EndedAttempt } from "./attempt.ts";
import { type Chooser, NO_PROVIDERS, type Pool } from "./choosing/mod.ts";
import type { Ending, Journal } from "./journal.ts";
import type { RouteRequest, RouteResult } from "./types.ts";

/** A request that has run its course. */
export interface Finished {
  request: RouteRequest;
  pool: Pool;
  chooser: Chooser;
  journal: Journal;
  ending: Ending;
  startedAt: number;
  latencyMs: number;
  hasProviders: boolean;
}

/** What the caller is told. */
export function resultOf(finished: Finished): RouteResult {
  const { request, chooser, journal, ending } = finished;
  const answer = ending.kind === "answered" ? ending.answer : undefined;
  const refusal = policyRefusal(finished);
  const planned = journal.primary?.member.target ?? chooser.overBudget;
  const estimated = planned ? chooser.costOf(planned) : Infinity;
  const actual = totalCost(journal.attempts);
  const gateway = answer?.result.gateway;
  const metadata: SmartRoutingOutput = {
    routing_explanation: "",
    requested_combo: request.combo ?? null,
    dispatched_model: request.combo ?? request.model ?? "auto",
    response_model: gateway?.model ?? answer?.result.responseModel ??
      answer?.choice.plan.model.id ?? null,
    confirmed_combo: confirmedCombo(finished, gateway?.combo),
    provider: gateway?.provider ?? answer?.choice.plan.providerId ?? null,
    cost_envelope: {
      estimated: estimated === Infinity ? null : estimated,
      actual,
      actual_is_estimate: actual !== null &&
        journal.attempts.some(({ charge }) => charge.estimated),
      currency: "USD",
    },
    resilience_trace: journal.trace,
    policy_verdict: { allowed: refusal === undefined, reason: refusal ?? allowedBecause(finished) },
    usage: answer ? usageOf(answer.charge) : null,
    finish_reason: ending.kind === "filtered" ? "content_filter" : null,
    truncated: answer?.result.truncated ?? false,
  };
  if (answer) {
    const { excerpt: { droppedTurns }, reason } = answer.choice;
    metadata.finish_reason = metadata.truncated ? "length" : "stop";
    const cost = actual === null ? "unknown" : formatUsd(actual);
    metadata.routing_explanation = flat(
      `Selected ${metadata.response_model} via provider "${metadata.provider}" `,
      `(latency: ${finished.latencyMs}ms, cost: ${cost}). Why: ${reason}.`,
      failuresBefore(journal),
    );
    if (droppedTurns > 0) metadata.dropped_turns = droppedTurns;
    return { text: answer.result.text, metadata };
  }
  const retryAfterMs = "retryAfterMs" in ending ? ending.retryAfterMs : undefined;
  if (retryAfterMs !== undefined) metadata.retry_after_ms = retryAfterMs;
  const retry = retryAfterMs ? ` Retry in ${Math.ceil(retryAfterMs / SECOND)} s.` : "";
  metadata.routing_explanation = (refusal ?? failureOf(finished)) + retry;
  return { failed: metadata.routing_explanation, rejected: refusal !== undefined, metadata };
}

/** What the decision log keeps. A provider's own words stay out: they may quote the prompt. */
export function decisionOf(
  { pool, chooser, journal, ending, startedAt, latencyMs }: Finished,
  { metadata }: RouteResult,
  { taskId, owner }: Pick<Decision, "taskId" | "owner">,
): Decision {
  const answer = ending.kind === "answered" ? ending.answer : undefined;
  const unanswered = ending.kind === "cancelled" ? "cancelled" : "failed";
  return {
    id: newId(),
    taskId,
    owner,
    timestamp: journal.trace[0]?.timestamp ?? isoTime(startedAt),
    requested: metadata.dispatched_model,
    requestedCombo: metadata.requested_combo,
    combo: metadata.confirmed_combo,
    strategy: pool.strategy,
    outcome: answer ? "answered" : metadata.policy_verdict.allowed ? unanswered : "refused",
    provider: metadata.provider,
    model: metadata.response_model,
    reason: answer?.choice.reason ?? HEADLINES[ending.kind],
    latencyMs,
    cost: metadata.cost_envelope.actual,
    costIsEstimate: metadata.cost_envelope.actual_is_estimate,
    candidates: chooser.shortlist,
    skipped: chooser.skips.listed,
    moreSkipped: chooser.skips.more,
    attempts: journal.attempts.map(({ choice, outcome, result, latencyMs, charge }) => ({
      target: choice.member.target.name,
      connectionId: choice.lane.key.connection.id,
      outcome,
      status: result.failure?.status,
      latencyMs,
      cost: usdOf(charge),
    })),
  };
}

export function usdOf({ cost }: Charge): number | null {
  return cost === null ? null : toUsd(cost);
}

const HEADLINES: Record<Ending["kind"], string> = {
  "answered": "Answered.",
  "no-target": "No target could answer.",
  "over-budget": "No target fits the budget.",
  "not-allowed": "The request is outside this key's allowedTargets.",
  "cancelled": "The task ended before an answer came.",
  "out-of-attempts": "No answer came within routing.maxAttempts.",
  "filtered": "The provider's content filter refused the request.",
  "bad-request": "The provider found the request invalid.",
  "cut": "The answer was cut off, and text that was already streamed cannot be taken back.",
};

function failureOf({ pool, chooser, journal, ending, hasProviders }: Finished): string {
  if (!hasProviders) return NO_PROVIDERS;
  if (ending.kind === "no-target" && !journal.primary && chooser.skips.listed.length === 0) {
    const remedy = pool.profile.freeOnly
      ? "It takes only models whose price is 0."
      : "Name a model in the request, or list one under its provider's `models`.";
    return `No configured model takes part in "${pool.name}". ${remedy}`;
  }
  const failures = journal.failedAttempts.map((attempt) =>
    `${failureName(attempt)}: ${sentence(attempt.result.failure?.message ?? "")}`
  );
  const skips = ending.kind === "no-target" ? skipsOf(chooser) : [];
  return [HEADLINES[ending.kind], ...new Set(failures), ...skips].join(" ");
}

function failuresBefore({ failedAttempts }: Journal): string {
  if (failedAttempts.length === 0) return "";
  return ` Before that, ${[...new Set(failedAttempts.map(failureName))].join(", ")}.`;
}

function failureName({ choice, outcome }: EndedAttempt): string {
  return `${choice.member.target.name} failed (${outcome})`;
}

function skipsOf({ skips }: Chooser): string[] {
  return skips.listed.map(({ target, reason }) => `${target} was skipped: ${sentence(reason)}`);
}

/** Set when policy alone kept every call from being made. */
function policyRefusal({ pool, chooser, ending: { kind } }: Finished): string | undefined {
  if (kind === "not-allowed") return `${HEADLINES[kind]} It may not use "${pool.name}".`;
  return kind === "over-budget" ? [HEADLINES[kind], ...skipsOf(chooser)].join(" ") : undefined;
}

function allowedBecause({ request: { budgetUsd } }: Finished): string {
  return budgetUsd === undefined
    ? "Within the caller's permissions and budget"
    : `Within the caller's permissions and the task's budget of ${formatUsd(budgetUsd)}`;
}

function confirmedCombo({ request, pool, journal }: Finished, named?: string): string | null {
  const ours = pool.kind === "combo" || pool.kind === "auto" && request.combo !== undefined;
  return ours && journal.primary ? pool.name : named ?? null;
}

function totalCost(attempts: readonly EndedAttempt[]): number | null {
  let total = 0;
  for (const { charge, result } of attempts) {
    if (charge.cost === null && result.billable) return null;
    total += charge.cost ?? 0;
  }
  return toUsd(total);
}

function usageOf({ usage, estimated }: Charge): SmartRoutingOutput["usage"] {
  const prompt = usage.input + usage.cacheRead + usage.cacheWrite;
  return {
    prompt_tokens: prompt,
    completion_tokens: usage.output,
    total_tokens: prompt + usage.output,
    cache_read_tokens: usage.cacheRead,
    cache_write_tokens: usage.cacheWrite,
    reasoning_tokens: usage.reasoning,
    estimated,
  };
}

function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
