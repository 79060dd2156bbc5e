// The router's outcomes in words, the same for every skill and front.
import { type Spent, toUsd } from "../accounting/mod.ts";
import { formatUsd, SECOND } from "../core/mod.ts";
import {
  type Answer,
  type FailedAttempt,
  HEADLINES,
  NO_PROVIDERS,
  type Outcome,
} from "../routing/mod.ts";

/** Whether a budget, the key's permissions or a hook kept every call from being made. */
export function isRefusal({ ending: { kind }, trace }: Outcome): boolean {
  return kind === "not-allowed" || kind === "over-budget" ||
    kind === "blocked" && trace.length === 0;
}

/** Who answered and why, or why nobody did. `spent` is the cost to state. */
export function explainOutcome(outcome: Outcome, spent: Spent = outcome.spent): string {
  const { ending } = outcome;
  if (ending.kind === "answered") return explainAnswer(ending.answer, outcome, spent);
  if (ending.kind === "blocked") return `${HEADLINES.blocked} ${endSentence(ending.reason)}`;
  const retryAfterMs = "retryAfterMs" in ending ? ending.retryAfterMs : undefined;
  const retry = retryAfterMs ? ` Retry in ${Math.ceil(retryAfterMs / SECOND)} s.` : "";
  return explainFailure(outcome) + retry;
}

function explainAnswer(answer: Answer, { latencyMs, failures }: Outcome, spent: Spent): string {
  const cost = spent.cost === null ? "unknown" : formatUsd(toUsd(spent.cost));
  const failed = failures.length === 0
    ? ""
    : ` Before that, ${[...new Set(failures.map(nameFailure))].join(", ")}.`;
  const cut = answer.cutByBudget ? " The budget cut the answer short." : "";
  return `Selected ${answer.model} via provider "${answer.provider}" ` +
    `(latency: ${latencyMs}ms, cost: ${cost}). Why: ${answer.reason}.${failed}${cut}`;
}

function explainFailure({ ending: { kind }, pool, failures, skipped }: Outcome): string {
  if (kind === "no-providers") return NO_PROVIDERS;
  if (kind === "not-allowed") return `${HEADLINES[kind]} It may not use "${pool.name}".`;
  if (kind === "no-models") {
    const remedy = pool.freeOnly
      ? "It takes only models whose price is 0."
      : "Name a model in the request, or list one under its provider's `models`.";
    return `No configured model takes part in "${pool.name}". ${remedy}`;
  }
  const failed = failures
    .map((attempt) => `${nameFailure(attempt)}: ${endSentence(attempt.failure.message)}`);
  const skips = ["no-target", "over-budget", "too-long"].includes(kind)
    ? skipped.map(({ target, reason }) => `${target} was skipped: ${endSentence(reason)}`)
    : [];
  return [HEADLINES[kind], ...new Set(failed), ...skips].join(" ");
}

function nameFailure({ target, failure }: FailedAttempt): string {
  return `${target} failed (${failure.class})`;
}

function endSentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
