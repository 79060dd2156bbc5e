import type { CallResult, Usage } from "../providers/mod.ts";
import { MOST_PER_CALL, toPicodollars } from "./money.ts";
import { costOf, estimateCost } from "./pricing.ts";
import { estimateTokens } from "./token_estimate.ts";
import type { Terms } from "./quote.ts";
import type { AttemptPlan, Charge, Picodollars } from "./types.ts";

/** The length assumed of an answer that nobody has seen. */
export const TYPICAL_OUTPUT_TOKENS = 500;

// Far past any context window. A larger count is a provider's fault, and would spoil the totals.
const MOST_TOKENS = 1e9;

const FEW_TOKENS = 16;

const NO_USAGE: Usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, reasoning: 0 };

const NO_CHARGE: Charge = { cost: 0, estimated: false, saved: 0, usage: NO_USAGE };

/** What a call cost: as the provider reports, else by its counts, else by an estimate of them. */
export function chargeFor(plan: AttemptPlan, terms: Terms, result: CallResult): Charge {
  if (!result.billable) return NO_CHARGE;
  const { input, output } = countsOf(plan, result);
  const cacheRead = believable(result.usage.cacheRead) ?? 0;
  const cacheWrite = believable(result.usage.cacheWrite) ?? 0;
  const reasoning = believable(result.usage.reasoning) ?? 0;
  const usage: Usage = {
    input: input ?? Math.max(0, plan.prompt.estimatedTokens - cacheRead - cacheWrite),
    cacheRead,
    cacheWrite,
    output: output ?? 0,
    reasoning,
  };
  if (output === undefined) Object.assign(usage, guessOutput(result, reasoning, terms));
  const { cacheWriteHour } = result.usage;
  if (cacheWriteHour) usage.cacheWriteHour = Math.min(cacheWriteHour, cacheWrite);

  const reported = toPicodollars(result.reportedCostUsd ?? NaN);
  if (reported >= 0 && reported <= MOST_PER_CALL) {
    return { cost: reported, estimated: false, saved: 0, usage };
  }
  const guessed = input === undefined || output === undefined;
  if (plan.model.price === null) return { cost: null, estimated: guessed, saved: 0, usage };
  const priced = costOf(plan.model.price, usage);
  const cost = Math.min(priced, (guessed ? terms.bound : undefined) ?? MOST_PER_CALL);
  return { cost, estimated: guessed || cost < priced, saved: 0, usage };
}

/**
 * What stands in the ledger if this process dies during the call. Under a budget that is the whole
 * reservation, since any less could let the provider's real bill pass the budget.
 */
export function chargeIfInterrupted({ model, prompt }: AttemptPlan, terms: Terms): Charge {
  const input = prompt.estimatedTokens;
  const output = Math.min(TYPICAL_OUTPUT_TOKENS, terms.maxOutputTokens ?? Infinity);
  const cost: Picodollars | null = terms.bound ?? estimateCost(model, input, output);
  return {
    cost: cost === null ? null : Math.min(cost, MOST_PER_CALL),
    estimated: true,
    saved: 0,
    usage: { input, cacheRead: 0, cacheWrite: 0, output, reasoning: 0 },
  };
}

/** Servers that do not count send zeros. One stands only where it is at least nearly right. */
function countsOf(
  { prompt }: AttemptPlan,
  { usage, text }: CallResult,
): Record<"input" | "output", number | undefined> {
  if (!Object.values(usage).some(Boolean)) return { input: undefined, output: undefined };
  const noInput = !usage.input && !usage.cacheRead && !usage.cacheWrite;
  const inputMissed = noInput && prompt.estimatedTokens > FEW_TOKENS;
  const outputMissed = usage.output === 0 && estimateTokens([text], "quick") > FEW_TOKENS;
  return {
    input: inputMissed ? undefined : believable(usage.input),
    output: outputMissed ? undefined : believable(usage.output),
  };
}

function believable(count: number | undefined): number | undefined {
  return count !== undefined && count >= 0 && count <= MOST_TOKENS ? Math.ceil(count) : undefined;
}

/** Estimates from the text and reasoning that came, and never goes under what was reported. */
function guessOutput(
  { text, finish, uncounted }: CallResult,
  leastReasoning: number,
  { maxOutputTokens: cap }: Terms,
): Pick<Usage, "output" | "reasoning"> {
  const reasoning = Math.max(leastReasoning, estimateTokens([uncounted?.thoughts ?? ""], "close"));
  const seen = finish === "length" && cap !== undefined
    ? cap
    : estimateTokens([text], "close") + reasoning;
  const least = Math.max(believable(uncounted?.leastOutput) ?? 0, leastReasoning);
  const output = Math.max(Math.min(seen, cap ?? Infinity, MOST_TOKENS), least);
  return { output, reasoning: Math.min(reasoning, output) };
}
