import type { CallResult, Usage } from "../providers/mod.ts";
import { boundByTime } from "./meter.ts";
import { MOST_PER_CALL, toPicodollars } from "./money.ts";
import { computeCost, computeSaving, findDearestRates } from "./pricing.ts";
import { boundReasoning, LONGEST_TOKENS, MODEST_TOKENS, reasons, type Terms } from "./quote.ts";
import { boundTokens, estimateOutput, MARGIN } from "./token_bound.ts";
import { countChars } from "./token_estimate.ts";
import type { AttemptPlan, Charge, Picodollars } from "./types.ts";

/** The length assumed of an answer that nobody has seen, in a forecast. */
export const TYPICAL_OUTPUT_TOKENS = 500;

/** What a provider may write between our last read and its seeing the socket close. */
const LEAD_TOKENS = 256;
/** A long spell of reasoning, none of which need show. */
const THOUGHT_TOKENS = 16_384;
// Far past any context window. A larger count is a provider's fault, and would spoil the totals.
const MOST_TOKENS = 1e9;
const FEW_TOKENS = 16;

export const NO_USAGE: Usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, reasoning: 0 };
const NO_CHARGE: Charge = { cost: 0, estimated: false, saved: 0, usage: NO_USAGE };

/** What a budget has set aside for a call. */
export interface Bound {
  cost: Picodollars;
  promptTokens: number;
  outputTokens: number;
}

/** What was seen of a call, apart from its result. */
export interface Observation {
  plan: AttemptPlan;
  terms: Terms;
  /** Absent when no budget applies. */
  bound: Bound | undefined;
  streamed: boolean;
  /** How long it ran without showing text. */
  silentMs: number;
}

/** What a call cost: as the provider reports, else by its counts, else by an estimate of them. */
export function computeCharge(call: Observation, result: CallResult): Charge {
  if (!result.billable) return NO_CHARGE;
  const { plan, bound } = call;
  const { input, output } = readCounts(plan, result);
  const cacheRead = believable(result.usage.cacheRead) ?? 0;
  const cacheWrite = believable(result.usage.cacheWrite) ?? 0;
  const reasoning = believable(result.usage.reasoning) ?? 0;
  const brokeOff = wasBrokenOff(result);
  const usage: Usage = {
    input: input ??
      Math.max(0, guessInput(plan, brokeOff ? bound : undefined) - cacheRead - cacheWrite),
    cacheRead,
    cacheWrite,
    output: output ?? 0,
    reasoning,
  };
  if (output === undefined) Object.assign(usage, guessOutput(call, result, reasoning));
  const { cacheWriteHour } = result.usage;
  if (cacheWriteHour) usage.cacheWriteHour = Math.min(cacheWriteHour, cacheWrite);

  const { price } = plan.model;
  const saved = price ? computeSaving(price, usage) : 0;
  const reported = toPicodollars(result.reportedCostUsd ?? NaN);
  const isReported = reported >= 0 && reported <= MOST_PER_CALL;
  // Some providers report the cost so far on every chunk.
  if (isReported && result.ended) return { cost: reported, estimated: false, saved, usage };
  const floor = isReported ? reported : 0;
  const guessed = input === undefined || output === undefined;
  if (price === null) return { cost: floor || null, estimated: guessed, saved, usage };
  const priced = brokeOff && input === undefined
    ? priceAtWorst(plan, usage)
    : computeCost(price, usage);
  const cost = Math.min(priced, (guessed ? bound?.cost : undefined) ?? MOST_PER_CALL);
  return { cost: Math.max(cost, floor), estimated: guessed || cost < priced, saved, usage };
}

/** What stands in the ledger if this process dies during the call. */
export function chargeIfInterrupted(plan: AttemptPlan, terms: Terms, bound?: Bound): Charge {
  const output = bound
    ? Math.min(bound.outputTokens, LONGEST_TOKENS)
    : Math.min(terms.mostTokens, MODEST_TOKENS);
  const usage = { ...NO_USAGE, input: guessInput(plan, bound), output };
  const cost = plan.model.price &&
    Math.min(bound?.cost ?? priceAtWorst(plan, usage), MOST_PER_CALL);
  return { cost, estimated: true, saved: 0, usage };
}

/** As if all of a prompt that nobody counted had been written to a cache. */
function priceAtWorst({ model: { price }, prompt }: AttemptPlan, usage: Usage): Picodollars {
  if (price === null) return 0;
  const promptTokens = usage.input + usage.cacheRead + usage.cacheWrite;
  const { input } = findDearestRates(price, promptTokens, prompt.cachedForAnHour);
  return Math.ceil(usage.input * input) + computeCost(price, { ...usage, input: 0 }, promptTokens);
}

/** Whether the provider may have written more than we received. */
function wasBrokenOff({ ended, failure }: CallResult): boolean {
  return !ended || (failure !== undefined && failure.class !== "content-filter");
}

/** Servers that do not count send zeros. One stands only where it is at least nearly right. */
function readCounts(
  { prompt }: AttemptPlan,
  result: CallResult,
): Record<"input" | "output", number | undefined> {
  const { usage } = result;
  if (!Object.values(usage).some(Boolean)) return { input: undefined, output: undefined };
  const noInput = !usage.input && !usage.cacheRead && !usage.cacheWrite;
  const inputMissed = noInput && prompt.estimatedTokens > FEW_TOKENS;
  const outputMissed = usage.output === 0 &&
    estimateOutput(Object.values(listOutput(result)).flat(), FEW_TOKENS + 1) > FEW_TOKENS;
  return {
    input: inputMissed ? undefined : believable(usage.input),
    output: outputMissed ? undefined : believable(usage.output),
  };
}

function believable(count: number | undefined): number | undefined {
  return count !== undefined && count >= 0 && count <= MOST_TOKENS ? Math.ceil(count) : undefined;
}

function guessInput({ prompt }: AttemptPlan, bound: Bound | undefined): number {
  return bound?.promptTokens ?? Math.round(prompt.estimatedTokens * MARGIN);
}

function listOutput(
  { text, parts, uncounted }: CallResult,
): Record<"answer" | "thoughts", string[]> {
  const calls = parts.flatMap((part) =>
    part.kind === "tool-call" ? part.name + part.arguments : []
  );
  const shown = parts.flatMap((part) => part.kind === "reasoning" ? part.text : []);
  const all = [uncounted?.thoughts ?? ""];
  return { answer: [text, ...calls], thoughts: countChars(all) > countChars(shown) ? all : shown };
}

/** Never above what the model could write, and never under what the provider reported. */
function guessOutput(
  call: Observation,
  result: CallResult,
  leastReasoning: number,
): Pick<Usage, "output" | "reasoning"> {
  const { plan, terms, bound } = call;
  const { answer, thoughts } = listOutput(result);
  const limit = bound?.outputTokens ?? terms.mostTokens;
  const most = (limit === Infinity ? LONGEST_TOKENS : limit) + boundReasoning(plan);
  const reasoning = Math.max(leastReasoning, Math.round(estimateOutput(thoughts, most)));
  const seen = Math.round(estimateOutput(answer, most)) + reasoning;
  const least = Math.max(believable(result.uncounted?.leastOutput) ?? 0, leastReasoning);
  let likely = seen;
  if (result.finish === "length") likely = Math.max(seen, terms.maxOutputTokens ?? 0);
  else if (wasBrokenOff(result) && seen < most) {
    const atMost = [...answer, ...thoughts].reduce((sum, text) => sum + boundTokens(text), 0);
    likely = Math.max(seen, least, bound ? atMost : 0) + guessUnseen(call, result, seen > 0);
  } else if (bound && reasons(plan) && reasoning + least === 0) likely += guessThoughts(call);
  const output = Math.max(Math.min(likely, most), least);
  return { output, reasoning: Math.min(reasoning, output) };
}

function guessThoughts({ plan, silentMs }: Observation): number {
  return THOUGHT_TOKENS + boundByTime(plan, silentMs);
}

/** What a call that broke off may have written beyond what we received. */
function guessUnseen(call: Observation, { ended, failure }: CallResult, spoke: boolean): number {
  const { plan, terms, bound, streamed, silentMs } = call;
  const writesOn = !ended && !terms.stoppable;
  if (writesOn && bound) return Infinity;
  if (reasons(plan)) return guessThoughts(call);
  const { hasTools } = plan.prompt;
  // A budget allows for a provider that notices a cancel late, or holds a whole tool call back.
  const inDoubt = writesOn || (bound && (failure?.class === "aborted" || (hasTools && !spoke)));
  const margin = inDoubt ? MODEST_TOKENS : LEAD_TOKENS;
  const byTime = boundByTime(plan, silentMs);
  if (!streamed || hasTools) return margin + byTime;
  if (inDoubt || spoke) return margin;
  // Silence from such a model should mean no output, unless it reasons without our knowing.
  const half = Math.floor((bound?.outputTokens ?? Infinity) / 2);
  return Math.min(margin + byTime, MODEST_TOKENS, half);
}
