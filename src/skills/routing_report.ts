import type { SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import { type Charge, type Spent, toUsd } from "../accounting/mod.ts";
import { formatUsd } from "../core/mod.ts";
import { explainOutcome, isRefusal } from "../explain/mod.ts";
import type { Destination, Outcome } from "../routing/mod.ts";

const FINISH_REASONS = { "stop": "stop", "length": "length", "tool-calls": "tool_calls" } as const;

/** An outcome as the result metadata of `smart-routing`. `spent` is the cost to report. */
export function reportOutcome(
  outcome: Outcome,
  request: Destination,
  budgetUsd: number | undefined,
  spent: Spent = outcome.spent,
): SmartRoutingOutput {
  const { ending } = outcome;
  const answer = ending.kind === "answered" ? ending.answer : undefined;
  const explanation = explainOutcome(outcome, spent);
  const allowed = !isRefusal(outcome) && ending.kind !== "blocked";
  const report: SmartRoutingOutput = {
    routing_explanation: explanation,
    requested_combo: request.combo ?? null,
    dispatched_model: request.combo ?? request.model ?? "auto",
    response_model: answer?.model ?? null,
    confirmed_combo: outcome.combo,
    provider: answer?.provider ?? null,
    cost_envelope: reportCost(spent, outcome.estimatedUsd),
    resilience_trace: outcome.trace,
    policy_verdict: { allowed, reason: allowed ? explainAllowed(budgetUsd) : explanation },
    usage: answer ? reportUsage(answer.charge) : null,
    finish_reason: answer ? FINISH_REASONS[answer.finish] : null,
    truncated: answer?.finish === "length",
  };
  if (ending.kind === "filtered") report.finish_reason = "content_filter";
  if (spent.saved) report.cache_savings = toUsd(spent.saved);
  if (answer?.droppedTurns) report.dropped_turns = answer.droppedTurns;
  if ("retryAfterMs" in ending && ending.retryAfterMs !== undefined) {
    report.retry_after_ms = ending.retryAfterMs;
  }
  return report;
}

export function reportCost(
  spent: Spent,
  estimatedUsd: number | null,
): SmartRoutingOutput["cost_envelope"] {
  return {
    estimated: estimatedUsd,
    actual: spent.cost === null ? null : toUsd(spent.cost),
    actual_is_estimate: spent.cost !== null && spent.estimated,
    currency: "USD",
  };
}

function explainAllowed(budgetUsd: number | undefined): string {
  return budgetUsd === undefined
    ? "Within the caller's permissions and budget"
    : `Within the caller's permissions and the task's budget of ${formatUsd(budgetUsd)}`;
}

function reportUsage({ usage, estimated }: Charge): SmartRoutingOutput["usage"] {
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
