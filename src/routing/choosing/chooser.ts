import type { RoutingSettings } from "../../../schemas/config/routing.ts";
import type { Decision } from "../../../schemas/routes/routing.ts";
import {
  type Account,
  type AttemptPlan,
  type BudgetRefusal,
  estimateCost,
  toUsd,
} from "../../accounting/mod.ts";
import type { FailureClass, ModelUse } from "../../providers/mod.ts";
import type { Lane, Target } from "../health/mod.ts";
import { worthExploring } from "./auto.ts";
import type { Conversation, Excerpt } from "./conversation.ts";
import type { Field } from "./field.ts";
import { describeObstacle } from "./obstacles.ts";
import type { Permissions } from "./permissions.ts";
import { isFree, type Member, type Pool } from "./pool.ts";
import { Setbacks } from "./setbacks.ts";
import { shortlist } from "./shortlist.ts";
import { Skips } from "./skips.ts";
import { STRATEGIES } from "./strategies.ts";

/** The next call to make. */
export interface Choice {
  member: Member;
  lane: Lane;
  excerpt: Excerpt;
  plan: AttemptPlan;
  reason: string;
}

export interface ChooserOptions {
  pool: Pool;
  /** Those of the pool's members that the caller may use. */
  members: readonly Member[];
  /** Absent for a caller who may use everything. */
  permissions: Permissions | undefined;
  conversation: Conversation;
  use: ModelUse | undefined;
  maxOutputTokens: number | undefined;
  budgetUsd: number | undefined;
  account: Account;
  settings: RoutingSettings;
}

/** Picks one request's targets, one at a time, each on the facts of the moment. */
export class Chooser {
  readonly skips = new Skips();
  /** The best few at the first pick. */
  shortlist: Decision["candidates"] = [];
  /** The first target that a budget ruled out. */
  overBudget: Target | undefined;
  /** How soon a budget that ruled a target out may have room again. */
  budgetRetryMs = Infinity;
  readonly #options: ChooserOptions;
  readonly #setbacks = new Setbacks();
  /** The call that met a stale socket, to be made again. A request does that once. */
  #resend: Choice | undefined;
  #resent = false;
  #chosen = false;

  constructor(options: ChooserOptions) {
    this.#options = options;
  }

  /** The likely cost of the request in USD; `Infinity` when the price is unknown. */
  readonly costOf = ({ model }: Target): number => {
    const { tokens, answerTokens } = this.#options.conversation;
    const cost = estimateCost(model, Math.min(tokens, model.contextWindow ?? tokens), answerTokens);
    return cost === null ? Infinity : toUsd(cost);
  };

  /** The best target that can take a call now, other than `busy`. */
  next(now: number, busy?: Target): Choice | undefined {
    const { pool, members, conversation, use, settings } = this.#options;
    const again = this.#resend && this.#takeResend(this.#resend, now);
    if (again) return again;
    const strategy = STRATEGIES[pool.strategy];
    // A budget of 0 rules out nearly all, so it is cheaper to ask that first than to score them.
    const freeOnly = this.#options.budgetUsd === 0;
    const ready = members.filter(({ target }) =>
      target !== busy && this.#isReady(target, now) && (!freeOnly || this.#isAffordable(target))
    );
    const field: Field = {
      members: pool.strategy === "auto" ? this.#setbacks.elsewhereFirst(ready) : ready,
      pool,
      now,
      use,
      conversationTokens: conversation.tokens + conversation.answerTokens,
      random: Math.random,
      costOf: this.costOf,
      conversation: () => conversation.fingerprint(),
    };
    const affordable = ({ target }: Member): boolean => this.#isAffordable(target);
    let scorer = strategy.scorer(field);
    let ranked = shortlist(field.members, scorer, affordable);
    if (ranked.length === 0 && field.members !== ready) {
      scorer = strategy.scorer({ ...field, members: ready });
      ranked = shortlist(ready, scorer, affordable);
    }
    const best = ranked[0]?.member;
    if (best === undefined) return this.#fromReserve(now);
    if (this.shortlist.length > 0) return this.#choose(best, now, strategy.because);
    this.shortlist = ranked.map(({ member, index, score }) => ({
      target: member.target.name,
      score: Number.isFinite(score) ? score : null,
      factors: scorer.factors?.(member, index),
    }));
    const explores = pool.strategy === "auto" && !pool.profile.neverExplores &&
      pool.explores(settings.exploration);
    const [runnerUp] = (explores ? ranked.slice(1) : []).map(({ member }) => member)
      .filter(({ target }) => worthExploring(target, best.target, field))
      .sort((a, b) => a.lastPick - b.lastPick);
    return runnerUp
      ? this.#choose(runnerUp, now, "a runner-up, tried to keep its figures fresh")
      : this.#choose(best, now, strategy.because);
  }

  /** When the first target that is only resting can be called; `Infinity` if none is. */
  readyAt(now: number): number {
    let soonest = Infinity;
    for (const { target } of [...this.#options.members, ...this.#reserves()]) {
      if (!this.#isCandidate(target)) continue;
      const lanes = this.#setbacks.lanesOf(target).map((lane) => lane.readyAt(now));
      const at = Math.max(Math.min(...lanes), target.breakerReadyAt(now));
      if (at > now && at < soonest && this.#isAffordable(target)) soonest = at;
    }
    return soonest;
  }

  refused({ member: { target } }: Choice, refusal: BudgetRefusal): void {
    this.#setbacks.refused(target);
    this.#noteRefusal(target, refusal);
  }

  /** `final` rules out making the same call again. */
  failed(choice: Choice, failure: FailureClass, final: boolean): void {
    if (failure === "stale-socket" && !this.#resent) {
      this.#resent = true;
      this.#resend = choice;
      return this.#setbacks.forgetRefusals();
    }
    const { member: { target }, lane, excerpt } = choice;
    const { retries } = this.#options.settings;
    this.#setbacks.failed({ target, lane, excerpt, failure, retries, final });
  }

  succeeded({ member }: Choice): void {
    const { pool, conversation } = this.#options;
    pool.lastGood = member;
    if (pool.strategy === "cache-optimized") pool.settle(conversation.fingerprint(), member);
  }

  /** Gives those that failed another chance, where one may help. Tells whether any got one. */
  startOver(): boolean {
    return this.#setbacks.startOver(this.#options.conversation);
  }

  /** After a wait, the budgets are asked afresh. */
  waited(): void {
    this.budgetRetryMs = Infinity;
    this.#setbacks.forgetRefusals();
  }

  #takeResend(choice: Choice, now: number): Choice | undefined {
    const { member: { target }, lane } = choice;
    this.#resend = undefined;
    const ready = lane.readyAt(now) <= now && target.breakerReadyAt(now) <= now;
    return ready && this.#isAffordable(target) ? choice : undefined;
  }

  #reserves(): readonly Member[] {
    const { pool, permissions } = this.#options;
    return permissions?.reservesOf(pool) ?? pool.reserves;
  }

  /** The cheapest reserve that can take the call, at a provider that has not failed if possible. */
  #fromReserve(now: number): Choice | undefined {
    const ready = this.#reserves().filter(({ target }) => this.#isReady(target, now))
      .sort((a, b) => this.costOf(a.target) - this.costOf(b.target));
    const reserve = [...this.#setbacks.elsewhereFirst(ready), ...ready]
      .find(({ target }) => this.#isAffordable(target));
    return reserve &&
      this.#choose(reserve, now, "a reserve, as no usual model could take the call");
  }

  #isCandidate(target: Target): boolean {
    const misfit = this.#options.conversation.misfit(target.model);
    if (misfit !== undefined) this.skips.add(target, misfit);
    return misfit === undefined && !this.#setbacks.rulesOut(target);
  }

  #isReady(target: Target, now: number): boolean {
    if (!this.#isCandidate(target)) return false;
    if (target.breakerReadyAt(now) <= now) {
      for (const lane of this.#setbacks.lanesOf(target)) if (lane.readyAt(now) <= now) return true;
    }
    if (!this.#setbacks.wasCalled(target)) {
      this.skips.add(target, this.skips.full ? "" : describeObstacle(target, now));
    }
    return false;
  }

  #isAffordable(target: Target): boolean {
    const { account, conversation, budgetUsd } = this.#options;
    // With no room left to note a reason, the plain case needs no quote.
    if (budgetUsd === 0 && this.skips.more && this.overBudget) return isFree(target.model);
    const refusal = account.refusal(this.#plan(target, conversation.excerptFor(target.model)));
    if (refusal) this.#noteRefusal(target, refusal);
    return refusal === undefined;
  }

  #noteRefusal(target: Target, refusal: BudgetRefusal): void {
    this.overBudget ??= target;
    this.budgetRetryMs = Math.min(this.budgetRetryMs, refusal.retryAfterMs ?? Infinity);
    this.skips.add(target, refusal.refused);
  }

  #plan({ host, model }: Target, { size }: Excerpt): AttemptPlan {
    const { maxOutputTokens, pool, members } = this.#options;
    const hedged = pool.hedgeAfterMs !== undefined && members.length > 1 && !this.#chosen;
    return {
      providerId: host.provider.id,
      model,
      prompt: size,
      maxOutputTokens,
      hasFallback: hedged,
    };
  }

  #choose(member: Member, now: number, because: string): Choice | undefined {
    const { pool, conversation } = this.#options;
    const { target } = member;
    const lanes = this.#setbacks.lanesOf(target).filter((lane) => lane.readyAt(now) <= now);
    const turn = STRATEGIES[pool.strategy].keysInOrder ? 0 : target.record.calls;
    const lane = lanes[turn % lanes.length];
    if (lane === undefined) return undefined;
    pool.picked(member);
    const excerpt = conversation.excerptFor(target.model);
    const named = pool.kind === "model" || pool.kind === "gateway";
    const reason = named ? "asked for by name" : `${pool.name}: ${because}`;
    const plan = this.#plan(target, excerpt);
    this.#chosen = true;
    return { member, lane, excerpt, plan, reason };
  }
}
