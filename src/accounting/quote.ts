// The rule that turns a budget into an output cap and a reservation; see docs/costs.md.
import type { Config } from "../config/mod.ts";
import type { Price } from "../providers/mod.ts";
import { MOST_PER_CALL } from "./money.ts";
import { findDearestRates } from "./pricing.ts";
import type { AttemptPlan, Picodollars, Reservation } from "./types.ts";

/** What a provider's chat template adds around the messages. */
const TEMPLATE_TOKENS = 32;
/** An uncapped call takes this part of a key's free money, so that a crash costs under a tenth. */
const KEY_SHARE = 1 / 12;
/** A share is never less than this, which holds nearly every answer. */
const USEFUL_TOKENS = 2_048;
/** Providers accept a cap this large, streamed or not, even on a free tier. */
export const MODEST_TOKENS = 4_096;
/** Stands in for a model's limit where it has none that is known. */
export const LONGEST_TOKENS = 131_072;
/** An answer that was cut by its share is asked for again with this many times the cap. */
const GROWTH = 8;

/** What the budgets have left. A budget that is not set has `Infinity`. */
export interface Funds {
  /** The least that any of them has not spent, whoever holds it. */
  unspent: Picodollars;
  /** The part of that which the task's own calls do not hold. */
  unheld: Picodollars;
  keyUnspent: Picodollars;
  /** What the key has neither spent nor reserved. */
  keyFree: Picodollars;
}

/** The terms on which one call is made. */
export interface Terms
  extends Pick<Reservation, "maxOutputTokens" | "limitedBy" | "capIsLarge" | "leavesNoRoom"> {
  /** The output that is reserved before the call. */
  reservedTokens: number;
  /** The most that the provider can write. Any of it beyond `reservedTokens` is metered. */
  mostTokens: number;
  mustStream: boolean;
}

/** The most that the model writes in one answer, by its own limit and by its window. */
function findModelLimit({ model, prompt }: AttemptPlan): number {
  // The estimate of the prompt may be too high, which would make the room look smaller.
  const room = (model.contextWindow ?? Infinity) - Math.floor(prompt.estimatedTokens / 2);
  return Math.max(1, Math.min(model.maxOutputTokens ?? Infinity, room));
}

/** The reasoning that a model may be billed for on top of its cap. */
export function boundReasoning({ model }: AttemptPlan): number {
  if (!model.capExcludesReasoning) return 0;
  const longest = Math.max(model.maxOutputTokens ?? 0, LONGEST_TOKENS);
  return Math.min(longest, model.contextWindow ?? Infinity);
}

/** Whether all output shows as it is written. Reasoning may not; a tool call shows when whole. */
export function showsAllOutput({ model, prompt }: AttemptPlan): boolean {
  return !model.reasoning && !model.capExcludesReasoning && !prompt.hasTools;
}

/** The terms of a call that no budget limits. */
export function openTerms(plan: AttemptPlan): Terms {
  const asked = plan.maxOutputTokens;
  const mostTokens = Math.min(asked ?? Infinity, findModelLimit(plan));
  return {
    maxOutputTokens: asked && Math.min(asked, plan.model.maxOutputTokens ?? Infinity),
    limitedBy: "request",
    capIsLarge: false,
    leavesNoRoom: false,
    reservedTokens: mostTokens,
    mostTokens,
    mustStream: false,
  };
}

/** The worst that a planned call can cost, by the length of answer that it is allowed. */
export class Quote {
  /** The cost of the shortest answer that is worth asking for. */
  readonly least: Picodollars;
  readonly promptTokens: number;
  /** Picodollars for each token of output. */
  readonly outputRate: number;
  readonly #plan: AttemptPlan;
  readonly #settings: Config["budgets"];
  /** What the call may cost whatever its cap. */
  readonly #fixedCost: Picodollars;
  readonly #usefulTokens: number;
  /** The most that the call would write if there were no budget. */
  readonly #wantedTokens: number;

  constructor(plan: AttemptPlan, price: Price, settings: Config["budgets"]) {
    const { model, prompt, cutAtTokens = 0 } = plan;
    this.#plan = plan;
    this.#settings = settings;
    this.promptTokens = Math.min(
      prompt.maxTokens() + TEMPLATE_TOKENS,
      model.contextWindow ?? Infinity,
    );
    const rates = findDearestRates(price, this.promptTokens, prompt.cachedForAnHour);
    this.outputRate = rates.output;
    this.#fixedCost = Math.ceil(
      this.promptTokens * rates.input + boundReasoning(plan) * rates.output,
    );
    this.#wantedTokens = openTerms(plan).mostTokens;
    const shortest = model.reasoning ? settings.minReasoningOutputTokens : settings.minOutputTokens;
    this.#usefulTokens = Math.min(Math.max(shortest, cutAtTokens + 1), this.#wantedTokens);
    this.least = this.cost(this.#usefulTokens);
  }

  describeLeast(): string {
    if (this.#plan.model.capExcludesReasoning) return "its reasoning, which no cap limits,";
    return this.#plan.cutAtTokens ? "a longer answer" : "even a short answer";
  }

  cost(outputTokens: number): Picodollars {
    return this.#fixedCost + (this.outputRate && Math.ceil(outputTokens * this.outputRate));
  }

  /** `funds.unspent` must cover `least`. Money that others hold never lowers a cap for good. */
  terms(funds: Funds, largeCapRefused: boolean): Terms {
    const plan = this.#plan;
    if (this.outputRate === 0) return openTerms(plan);
    const wanted = this.#wantedTokens;
    const ceiling = Math.min(wanted, this.#afford(funds.unspent));
    const limitedBy = ceiling < wanted ? "budget" : "request";
    const capped = plan.maxOutputTokens !== undefined;
    const share = capped ? ceiling : this.#share(funds, ceiling, largeCapRefused);

    const cannotAskAgain = plan.live || (largeCapRefused && plan.cutAtTokens !== undefined);
    if (share < ceiling && cannotAskAgain && showsAllOutput(plan)) {
      const needless = ceiling >= Math.min(wanted, LONGEST_TOKENS) ||
        (largeCapRefused && ceiling > MODEST_TOKENS);
      return {
        maxOutputTokens: needless ? undefined : ceiling,
        limitedBy,
        capIsLarge: !needless && ceiling > MODEST_TOKENS,
        leavesNoRoom: false,
        reservedTokens: Math.min(share, USEFUL_TOKENS),
        mostTokens: needless ? wanted : ceiling,
        mustStream: true,
      };
    }

    const tokens = Math.min(share, ceiling);
    const large = !capped && tokens > MODEST_TOKENS;
    const capIsLarge = large && tokens < wanted;
    // On a stream, a call that hangs is seen to write nothing, which leaves money for a fallback.
    const leavesNoRoom = plan.hasFallback === true && showsAllOutput(plan) &&
      tokens > this.#leaveForFallback(funds);
    return {
      maxOutputTokens: large && !capIsLarge ? undefined : tokens,
      limitedBy: tokens < ceiling ? "share" : limitedBy,
      capIsLarge: capIsLarge && !largeCapRefused,
      leavesNoRoom,
      reservedTokens: tokens,
      mostTokens: tokens,
      mustStream: capIsLarge || leavesNoRoom,
    };
  }

  /** How much of the money a call with no cap of its own may set aside, in tokens. */
  #share(funds: Funds, ceiling: number, largeCapRefused: boolean): number {
    const { cutAtTokens, live, hedged, model } = this.#plan;
    if (cutAtTokens !== undefined) {
      if (largeCapRefused) return Math.max(MODEST_TOKENS, Math.ceil(1.5 * cutAtTokens));
      const grown = Math.max(GROWTH * Math.max(cutAtTokens, USEFUL_TOKENS), this.#usefulTokens);
      return this.#paysForAnother(funds.unspent, grown) ? grown : Infinity;
    }
    const beside = this.#leaveForOthers(funds);
    const keyed = funds.keyUnspent < Infinity;
    const whole = live && ceiling <= MODEST_TOKENS;
    const ofKey = keyed && !whole && this.#paysForAnother(funds.keyUnspent, USEFUL_TOKENS)
      ? this.#shareKey(funds.keyFree * KEY_SHARE)
      : Infinity;
    const share = Math.min(beside, ofKey);

    const unknown = model.maxOutputTokens === null;
    const modest = Math.max(
      unknown ? this.#settings.fallbackMaxOutputTokens : MODEST_TOKENS,
      this.#usefulTokens,
    );
    const needsCap = Math.min(share, ceiling) < this.#wantedTokens;
    if (largeCapRefused && needsCap) return Math.min(share, modest);
    if (live) return unknown && needsCap ? Math.min(share, GROWTH * modest) : share;
    // A canceled call is charged its whole cap, so that stays modest while asking again is cheap.
    const cheapToRepeat = this.#afford(funds.unspent) >= GROWTH * modest;
    return cheapToRepeat && (needsCap || keyed || hedged) ? Math.min(share, modest) : share;
  }

  /** However long the prompt is, half of the share is there for the answer. */
  #shareKey(money: Picodollars): number {
    const half = Math.floor(money / 2 / this.outputRate);
    return Math.max(this.#afford(money), half, USEFUL_TOKENS, this.#usefulTokens);
  }

  #leaveForOthers(funds: Funds): number {
    const { hedged, hasFallback } = this.#plan;
    let tokens = Infinity;
    if (hedged) tokens = this.#afford(funds.unspent / 2);
    else if (hasFallback && !showsAllOutput(this.#plan)) tokens = this.#leaveForFallback(funds);
    if (tokens < this.#usefulTokens) tokens = Infinity;
    if (funds.unheld >= funds.unspent) return tokens;
    // Beside a call of its own task, which may have hung, it starts on the rest if that will do.
    const rest = this.#afford(funds.unheld);
    const enough = Math.min(USEFUL_TOKENS, this.#afford(funds.unspent / 2)) / 2;
    return rest >= Math.max(enough, this.#usefulTokens) ? Math.min(tokens, rest) : tokens;
  }

  #leaveForFallback({ unspent }: Funds): number {
    return this.#afford(unspent - Math.min(unspent / 2, this.cost(USEFUL_TOKENS)));
  }

  /** Whether a call cut at `tokens` would leave enough to ask again for more. */
  #paysForAnother(money: Picodollars, tokens: number): boolean {
    return this.#afford(money - this.cost(tokens)) > tokens;
  }

  #afford(money: Picodollars): number {
    return Math.floor((Math.min(money, MOST_PER_CALL) - this.#fixedCost) / this.outputRate);
  }
}
