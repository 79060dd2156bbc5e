import type { Decision } from "../../schemas/routes/routing.ts";
import { addSpent, type Spent, toUsd } from "../accounting/mod.ts";
import { isoTime, newId } from "../core/mod.ts";
import type { EndedAttempt } from "./attempt.ts";
import type { Choice, Chooser, Pool } from "./choosing/mod.ts";
import type { Ending, Journal } from "./journal.ts";
import type { Answer, Outcome, RouteRequest, Source } from "./types.ts";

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

export function describeSource({ plan, member }: Choice, journal: Journal): Source {
  return {
    provider: plan.providerId,
    model: plan.model.id,
    protocol: plan.model.protocol ?? member.target.host.provider.protocol,
    failedAttempts: journal.failedAttempts.length,
  };
}

function buildAnswer(
  { choice, result, charge, limitedBy }: EndedAttempt,
  journal: Journal,
): Answer {
  const source = describeSource(choice, journal);
  const { parts, text, finish = "stop", native, gateway, responseModel } = result;
  return {
    ...source,
    provider: gateway?.provider ?? source.provider,
    model: gateway?.model ?? responseModel ?? source.model,
    parts,
    text,
    finish,
    cutByBudget: finish === "length" && limitedBy !== "request",
    charge,
    native,
    reason: choice.reason,
    droppedTurns: choice.excerpt.droppedTurns,
  };
}

function buildEnding({ ending, journal, chooser, hasProviders }: Finished): Outcome["ending"] {
  if (ending.kind === "answered") {
    return { kind: "answered", answer: buildAnswer(ending.answer, journal) };
  }
  if (!hasProviders) return { kind: "no-providers" };
  const empty = ending.kind === "no-target" && !journal.primary &&
    chooser.skips.listed.length === 0;
  return empty ? { kind: "no-models" } : ending;
}

export function buildOutcome(finished: Finished): Outcome {
  const { request, pool, chooser, journal, ending, latencyMs } = finished;
  const planned = journal.primary?.member.target ?? chooser.overBudget;
  const estimated = planned ? chooser.costOf(planned) : Infinity;
  const ours = pool.kind === "combo" || pool.kind === "auto" && request.combo !== undefined;
  const named = ending.kind === "answered" ? ending.answer.result.gateway?.combo : undefined;
  return {
    ending: buildEnding(finished),
    pool: { name: pool.name, strategy: pool.strategy, freeOnly: pool.profile.freeOnly ?? false },
    combo: ours && journal.primary ? pool.name : named ?? null,
    trace: journal.trace,
    failures: journal.attempts.flatMap((attempt) => {
      const { choice, result: { failure } } = attempt;
      if (!failure || !journal.failedAttempts.includes(attempt)) return [];
      const { protocol } = describeSource(choice, journal);
      return { target: choice.member.target.name, protocol, failure };
    }),
    skipped: chooser.skips.listed,
    estimatedUsd: estimated === Infinity ? null : estimated,
    spent: journal.attempts.reduce<Spent>(
      (sum, { charge }) => addSpent(sum, charge),
      { cost: 0, estimated: false },
    ),
    latencyMs,
  };
}

/** What the decision log keeps. A provider's own words stay out: they may quote the prompt. */
export function buildDecision(
  { request, pool, chooser, journal, startedAt, latencyMs }: Finished,
  { ending, combo, spent }: Outcome,
  { taskId, owner }: Pick<Decision, "taskId" | "owner">,
): Decision {
  const answer = ending.kind === "answered" ? ending.answer : undefined;
  const unanswered = ending.kind === "cancelled" ? "cancelled" : "failed";
  const refused = ending.kind === "not-allowed" || ending.kind === "over-budget";
  return {
    id: newId(),
    taskId,
    owner,
    timestamp: journal.trace[0]?.timestamp ?? isoTime(startedAt),
    requested: request.combo ?? request.model ?? "auto",
    requestedCombo: request.combo ?? null,
    combo,
    strategy: pool.strategy,
    outcome: answer ? "answered" : refused ? "refused" : unanswered,
    provider: answer?.provider ?? null,
    model: answer?.model ?? null,
    reason: answer?.reason ?? HEADLINES[ending.kind],
    latencyMs,
    cost: usdOf(spent),
    costIsEstimate: spent.cost !== null && spent.estimated,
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

export function usdOf({ cost }: Spent): number | null {
  return cost === null ? null : toUsd(cost);
}

/** Each ending in one line, for the decision log and for whoever words an outcome. */
export const HEADLINES: Record<Outcome["ending"]["kind"], string> = {
  "answered": "Answered.",
  "no-providers": "No provider is configured.",
  "no-models": "No configured model takes part.",
  "no-target": "No target could answer.",
  "over-budget": "No target fits the budget.",
  "not-allowed": "The request is outside this key's allowedTargets.",
  "cancelled": "The task ended before an answer came.",
  "out-of-attempts": "No answer came within routing.maxAttempts.",
  "filtered": "The provider's content filter refused the request.",
  "bad-request": "The providers that were tried found the request invalid.",
  "too-long": "The prompt is too long for every target.",
  "invalid-answer": "No answer fitted the schema.",
  "cut": "The answer was cut off, and text that was already streamed cannot be taken back.",
};
