// The rule that turns a budget into an output cap and a reservation; see docs/costs.md.
import type { Config } from "../config/mod.ts";
import type { Price } from "../providers/mod.ts";
import { MOST_PER_CALL, toPicodollars } from "./money.ts";
import { estimateCost, findDearestRates } from "./pricing.ts";
import type { AttemptPlan, Picodollars, Reservation } from "./types.ts";

/** What a provider's chat template adds around the messages. */
const TEMPLATE_TOKENS = 32;
/**
 * Parts of what a key has left. A call with no cap takes the largest when it runs alone, and less
 * as others hold more. Twenty fit side by side: a quarter, a twelfth and eighteen thirtieths.
 */
const LARGEST_SHARE = 1 / 4;
const SMALLEST_SHARE = 1 / 30;
const YIELD_TO_HELD = 2 / 3;
/** What the larger shares leave free, for the smallest. */
const KEPT_FREE = 18 * SMALLEST_SHARE;
/** What a key can bear to be charged for one call that is broken off: it keeps nine tenths. */
const BEARABLE_SHARE = 1 / 12;
/** A long answer. On a small key, other calls wait rather than have a lone stream cut short of it. */
const LONG_TOKENS = 16_384;
/** The most that a small key risks for such an answer on a stream that cannot be stopped. */
const SMALL_STAKE = toPicodollars(0.4);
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
  /** The most that the provider can write. Under a budget, all of it is reserved. */
  mostTokens: number;
  /** Whether hanging up ends the bill. If not, a call that is broken off costs all that it holds. */
  stoppable: boolean;
  /** The output that a crash is charged for at first, where that is not the whole reservation. */
  crashTokens?: number | undefined;
  /** What the key must still have free, on all nodes, for the call to be worth a share this large. */
  keptFree?: Picodollars | undefined;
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

export function reasons({ model }: AttemptPlan): boolean {
  return model.reasoning || model.capExcludesReasoning === true;
}

/** Whether all output shows as it is written. Reasoning may not; a tool call shows when whole. */
export function showsAllOutput(plan: AttemptPlan): boolean {
  return !reasons(plan) && !plan.prompt.hasTools;
}

/** Even a provider that stops a stream finishes an unstreamed answer. */
function isStoppable({ stops, live, streamed }: AttemptPlan, mustStream: boolean): boolean {
  return Boolean(stops && (mustStream || live || streamed));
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
    mostTokens,
    mustStream: false,
    stoppable: isStoppable(plan, false),
  };
}

/** A node sizes a share by a balance that may be a second old, so the store checks a large one. */
function findKeptFree({ keyUnspent, keyFree }: Funds, cost: Picodollars): Picodollars {
  const kept = Math.floor(KEPT_FREE * keyUnspent);
  return cost > SMALLEST_SHARE * keyUnspent && keyFree - cost >= kept ? kept : 0;
}

/** The worst that a planned call can cost, by the length of answer that it is allowed. */
export class Quote {
  /** The cost of the shortest answer that is worth asking for. */
  readonly least: Picodollars;
  readonly promptTokens: number;
  /** Picodollars for each token of output. */
  readonly #outputRate: number;
  readonly #promptCost: Picodollars;
  readonly #plan: AttemptPlan;
  readonly #settings: Config["budgets"];
  /** What the call may cost whatever its cap. */
  readonly #fixedCost: Picodollars;
  readonly #usefulTokens: number;
  /** Whether a hang is cheap: on a stream it is seen to write nothing, and can be stopped. */
  readonly #hangsCheaply: boolean;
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
    this.#outputRate = rates.output;
    this.#promptCost = Math.ceil(this.promptTokens * rates.input);
    this.#fixedCost = this.#promptCost + Math.ceil(boundReasoning(plan) * rates.output);
    this.#hangsCheaply = plan.stops === true && showsAllOutput(plan);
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
    return this.#fixedCost + (this.#outputRate && Math.ceil(outputTokens * this.#outputRate));
  }

  /** The cost of the prompt and of so much output, reasoning included. */
  costSoFar(outputTokens: number): Picodollars {
    return this.#promptCost + Math.ceil(outputTokens * this.#outputRate);
  }

  /** `funds.unspent` must cover `least`. Money that others hold never lowers a cap for good. */
  terms(funds: Funds, largeCapRefused: boolean): Terms {
    const plan = this.#plan;
    if (this.#outputRate === 0) return openTerms(plan);
    const wanted = this.#wantedTokens;
    const ceiling = Math.min(wanted, this.#afford(funds.unspent));
    const limitedBy = ceiling < wanted ? "budget" : "request";
    const capped = plan.maxOutputTokens !== undefined;
    let share = ceiling;
    if (!capped) share = this.#share(funds, ceiling, largeCapRefused);
    // A cap that the budget lowers would take all of it, and leave a second target nothing.
    else if (ceiling < wanted && !plan.cutAtTokens) share = this.#leaveForOthers(funds);
    const tokens = Math.min(share, ceiling);
    const cost = this.cost(tokens);
    const large = !capped && tokens > MODEST_TOKENS;
    const capIsLarge = large && tokens < wanted;
    const leavesNoRoom = plan.hasFallback === true && this.#hangsCheaply &&
      tokens > this.#leaveForFallback(funds);
    const holdsMuch = plan.model.capExcludesReasoning === true ||
      (large && cost > BEARABLE_SHARE * funds.keyUnspent);
    const mustStream = capIsLarge || leavesNoRoom || (holdsMuch && plan.stops === true);
    const stoppable = isStoppable(plan, mustStream);
    return {
      maxOutputTokens: large && !capIsLarge ? undefined : tokens,
      limitedBy: tokens < ceiling ? "share" : limitedBy,
      capIsLarge: capIsLarge && !largeCapRefused,
      leavesNoRoom,
      mostTokens: tokens,
      crashTokens: stoppable ? this.#findCrashTokens(funds, cost) : undefined,
      keptFree: findKeptFree(funds, cost),
      mustStream,
      stoppable,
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
    const share = Math.min(this.#leaveForOthers(funds), this.#shareKey(funds));

    const unknown = model.maxOutputTokens === null;
    const modest = Math.max(
      unknown ? this.#settings.fallbackMaxOutputTokens : MODEST_TOKENS,
      this.#usefulTokens,
    );
    const needsCap = Math.min(share, ceiling) < this.#wantedTokens;
    if (largeCapRefused && needsCap) return Math.min(share, modest);
    if (live) return unknown && needsCap ? Math.min(share, GROWTH * modest) : share;
    const keyed = funds.keyUnspent < Infinity;
    // A canceled call is charged its whole cap, so that stays modest while asking again is cheap.
    const cheapToRepeat = this.#afford(funds.unspent) >= GROWTH * modest;
    return cheapToRepeat && (needsCap || keyed || hedged) ? Math.min(share, modest) : share;
  }

  /** A stream that is cut cannot be asked again, so it takes more than any other call. */
  #shareKey({ keyUnspent, keyFree }: Funds): number {
    if (keyUnspent === Infinity) return Infinity;
    const { live, stops } = this.#plan;
    const quarter = LARGEST_SHARE * keyUnspent;
    const long = Math.min(keyUnspent, LONG_TOKENS * this.#outputRate);
    const share = Math.max(
      Math.max(quarter, long) - YIELD_TO_HELD * (keyUnspent - keyFree),
      SMALLEST_SHARE * keyUnspent,
    );
    const stake = live ? Math.min(quarter, long, SMALL_STAKE) : 0;
    const bearable = Math.max(BEARABLE_SHARE * keyUnspent, stake);
    const money = live && stops ? share : Math.min(share, bearable);
    // However long the prompt is, half of the share is there for the answer.
    const half = Math.floor(money / 2 / this.#outputRate);
    const tokens = Math.max(this.#afford(money), half, USEFUL_TOKENS, this.#usefulTokens);
    // What is too little for another call is not worth cutting this one for.
    return this.#afford(keyUnspent - this.cost(tokens)) > USEFUL_TOKENS ? tokens : Infinity;
  }

  #findCrashTokens({ keyUnspent }: Funds, reserved: Picodollars): number | undefined {
    const bearable = (BEARABLE_SHARE * keyUnspent - this.#promptCost) / this.#outputRate;
    const tokens = Math.max(Math.floor(bearable), MODEST_TOKENS);
    return this.costSoFar(tokens) < reserved ? tokens : undefined;
  }

  #leaveForOthers(funds: Funds): number {
    const { hedged, hasFallback } = this.#plan;
    let tokens = Infinity;
    if (hedged) tokens = this.#afford(funds.unspent / 2);
    else if (hasFallback && !this.#hangsCheaply) tokens = this.#leaveForFallback(funds);
    if (tokens < this.#usefulTokens) tokens = Infinity;
    if (funds.unheld >= funds.unspent) return tokens;
    // Beside a call of its own task, which may have hung, it starts on the rest if that will do.
    const rest = this.#afford(funds.unheld);
    const enough = Math.min(USEFUL_TOKENS, this.#afford(funds.unspent / 2)) / 2;
    return rest >= Math.max(enough, this.#usefulTokens) ? Math.min(tokens, rest) : tokens;
  }

  /** Keeps back a useful answer's worth, but never over half. */
  #leaveForFallback({ unspent }: Funds): number {
    if (this.cost(this.#wantedTokens) <= unspent / 2) return Infinity;
    const costs = (this.#plan.listFallbacks?.() ?? [])
      .flatMap((model) => estimateCost(model, this.promptTokens, USEFUL_TOKENS) ?? []);
    let kept = this.cost(USEFUL_TOKENS);
    // Enough for the cheapest fallback that is not free, and no more than the dearest needs.
    if (costs.length > 0) {
      kept = Math.min(Math.max(kept, Math.min(...costs.filter(Boolean))), Math.max(...costs));
    }
    return this.#afford(unspent - Math.min(unspent / 2, kept));
  }

  /** Whether a call cut at `tokens` would leave enough to ask again for more. */
  #paysForAnother(money: Picodollars, tokens: number): boolean {
    return this.#afford(money - this.cost(tokens)) > tokens;
  }

  #afford(money: Picodollars): number {
    return Math.floor((Math.min(money, MOST_PER_CALL) - this.#fixedCost) / this.#outputRate);
  }
}
