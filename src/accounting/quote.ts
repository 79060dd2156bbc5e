import type { Config } from "../config/mod.ts";
import type { Price } from "../providers/mod.ts";
import { MOST_PER_CALL } from "./money.ts";
import { dearestRates } from "./pricing.ts";
import type { AttemptPlan, Picodollars } from "./types.ts";

// What a provider's chat template adds around the messages.
const TEMPLATE_TOKENS = 32;

/** The terms on which one call is made. */
export interface Terms {
  maxOutputTokens: number | undefined;
  /** The most the call can cost, or `undefined` when no budget bounds it. */
  bound: Picodollars | undefined;
}

/** The worst that a planned call can cost, by the length of answer it is allowed. */
export class Quote {
  /** The bound of the shortest answer that is worth asking for. */
  readonly least: Picodollars;
  readonly #plan: AttemptPlan;
  readonly #promptCost: Picodollars;
  readonly #outputRate: number;
  readonly #wantedTokens: number;

  constructor(plan: AttemptPlan, price: Price, settings: Config["budgets"]) {
    const { model, prompt } = plan;
    const promptTokens = Math.min(
      prompt.maxTokens() + TEMPLATE_TOKENS,
      model.contextWindow ?? Infinity,
    );
    const rates = dearestRates(price, promptTokens);
    const useful = model.reasoning ? settings.minReasoningOutputTokens : settings.minOutputTokens;
    this.#plan = plan;
    this.#promptCost = Math.ceil(promptTokens * rates.input);
    this.#outputRate = rates.output;
    this.#wantedTokens = callersCap(plan) ?? Math.min(
      model.maxOutputTokens ?? settings.fallbackMaxOutputTokens,
      roomToAnswer(plan, promptTokens),
    );
    this.least = this.#boundAt(Math.min(useful, this.#wantedTokens));
  }

  /** The longest answer that `available` pays for, which must be no less than `least`. */
  within(available: Picodollars): Terms & { bound: Picodollars } {
    if (this.#outputRate === 0) {
      return { maxOutputTokens: callersCap(this.#plan), bound: this.#promptCost };
    }
    const { hasFallback, maxOutputTokens: asked } = this.#plan;
    const halved = hasFallback && asked === undefined && available / 2 >= this.least;
    const share = halved ? Math.floor(available / 2) : available;
    const forOutput = Math.min(share, MOST_PER_CALL) - this.#promptCost;
    const maxOutputTokens = Math.min(this.#wantedTokens, Math.floor(forOutput / this.#outputRate));
    return { maxOutputTokens, bound: this.#boundAt(maxOutputTokens) };
  }

  #boundAt(outputTokens: number): Picodollars {
    return this.#promptCost + Math.ceil(outputTokens * this.#outputRate);
  }
}

/** The caller's own cap, lowered to what the model accepts. */
export function callersCap({ model, maxOutputTokens }: AttemptPlan): number | undefined {
  if (maxOutputTokens === undefined) return undefined;
  return Math.min(maxOutputTokens, model.maxOutputTokens ?? Infinity);
}

/** Many providers refuse a cap that does not fit in the context window beside the prompt. */
function roomToAnswer({ model, prompt }: AttemptPlan, mostPromptTokens: number): number {
  if (model.contextWindow === null) return Infinity;
  const sure = model.contextWindow - mostPromptTokens;
  const likely = model.contextWindow - prompt.estimatedTokens;
  return Math.max(sure, Math.floor(likely / 2), 1);
}
