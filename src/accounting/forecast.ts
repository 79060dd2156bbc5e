import { formatUsd } from "../core/mod.ts";
import type { UsageTotals } from "../../schemas/routes/usage/report.ts";
import type { CostEstimate } from "../../schemas/skills/cost_analysis.ts";
import type { Model } from "../providers/mod.ts";
import { TYPICAL_OUTPUT_TOKENS } from "./charge.ts";
import { toUsd } from "./money.ts";
import { computeCost, estimateCost } from "./pricing.ts";
import type { Spend } from "./reports.ts";

/** A model, as one provider offers it. */
export interface Offer {
  providerId: string;
  model: Model;
}

export interface Question {
  inputTokens: number;
  /** When absent, the answer is taken to be as long as those in the past spend. */
  outputTokens: number | undefined;
}

type Answers = Pick<UsageTotals, "answered" | "tokens">;

/** How many of the dearest models get a suggestion. */
const MOST_SAVINGS = 3;

/** What one question would cost on each offer: cheapest first, then unpriced, then too small. */
export function forecast(offers: readonly Offer[], asked: Question, past: Spend): CostEstimate[] {
  const used = new Map(past.byModel.map((group) => [group.id, group]));
  const { inputTokens } = asked;
  return offers.map((offer): CostEstimate => {
    const { providerId, model } = offer;
    const [length, outputBasis] = answerLength(asked, used.get(formatName(offer)), past.totals);
    const outputTokens = Math.min(length, model.maxOutputTokens ?? Infinity);
    const cost = estimateCost(model, inputTokens, outputTokens);
    return {
      provider: providerId,
      model: model.id,
      inputTokens,
      outputTokens,
      outputBasis,
      cost: cost === null ? null : toUsd(cost),
      fitsContext: model.contextWindow === null ? null : inputTokens < model.contextWindow,
    };
  }).sort((a, b) => standing(a) - standing(b) || (a.cost ?? 0) - (b.cost ?? 0));
}

/** For each of the dearest models, the offer that would have billed the least for its tokens. */
export function findSavings(offers: readonly Offer[], past: Spend): string[] {
  return past.byModel.slice(0, MOST_SAVINGS).flatMap(({ id, cost, tokens, answered }) => {
    if (!cost) return [];
    const calls = Math.max(answered, 1);
    const promptTokens = (tokens.total - tokens.output) / calls;
    let best = { name: id, cost };
    for (const offer of offers) {
      const { price, uses, contextWindow } = offer.model;
      // What `auto` would never choose is no alternative, however cheap.
      if (price === null || uses.length === 0 || formatName(offer) === id) continue;
      if (tokens.total / calls > (contextWindow ?? Infinity)) continue;
      const instead = toUsd(computeCost(price, tokens, promptTokens));
      if (instead < best.cost) best = { name: formatName(offer), cost: instead };
    }
    if (best.name === id) return [];
    return `${id} cost ${formatUsd(cost)}; the same tokens on ${best.name} would cost about ` +
      `${formatUsd(best.cost)}.`;
  });
}

function formatName({ providerId, model }: Offer): string {
  return `${providerId}/${model.id}`;
}

function answerLength(
  { outputTokens }: Question,
  onModel: Answers | undefined,
  overall: Answers,
): [tokens: number, basis: CostEstimate["outputBasis"]] {
  const mean = ({ tokens, answered }: Answers): number => Math.ceil(tokens.output / answered);
  if (outputTokens !== undefined) return [outputTokens, "max_tokens"];
  if (onModel?.answered) return [mean(onModel), "model-usage"];
  if (overall.answered) return [mean(overall), "overall-usage"];
  return [TYPICAL_OUTPUT_TOKENS, "default"];
}

function standing({ cost, fitsContext }: CostEstimate): number {
  return (fitsContext === false ? 2 : 0) + (cost === null ? 1 : 0);
}
