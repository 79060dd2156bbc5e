import {
  type Account,
  type AttemptPlan,
  type BudgetRefusal,
  estimateCost,
  toUsd,
} from "../../accounting/mod.ts";
import type { Config } from "../../config/mod.ts";
import {
  applyThinkingSwitch,
  countLeftOut,
  createSupportCheck,
  type Failure,
  isSteered,
  type Model,
} from "../../providers/mod.ts";
import type { ModelKey, Target } from "../health/mod.ts";
import type { RouteRequest } from "../types.ts";
import type { Affinity } from "./affinity.ts";
import { worthExploring } from "./auto.ts";
import type { Conversation, Excerpt } from "./conversation.ts";
import { Exclusions } from "./exclusions.ts";
import { rendezvous } from "./hash.ts";
import { describeObstacle } from "./obstacles.ts";
import type { Scope } from "./permissions.ts";
import { type Candidate, isFree, type Pool } from "./pool.ts";
import { useForRole } from "./profiles.ts";
import { rank, type Ranking } from "./ranking.ts";
import { Repairs } from "./repairs.ts";
import { describeKind } from "./request_kind.ts";
import { Shortlist } from "./shortlist.ts";
import { Skips } from "./skips.ts";
import { STRATEGIES } from "./strategies.ts";

/** The next call to make. */
export interface Choice {
  candidate: Candidate;
  target: Target;
  modelKey: ModelKey;
  excerpt: Excerpt;
  plan: AttemptPlan;
  hedgeAfterMs: number | undefined;
  reason: string;
}

export interface ChooserOptions {
  request: RouteRequest;
  pool: Pool;
  /** The part of the pool that the caller may use. */
  scope: Scope;
  conversation: Conversation;
  affinity: Affinity;
  account: Account;
  config: Config;
  /** Whether the caller reads the answer as it comes, and cannot take it back. */
  live: boolean;
  /** Whether to call a target even if it is resting. */
  probe: boolean;
  startedAt: number;
}

/** Picks one request's targets, one at a time, each on the facts of the moment. */
export class Chooser {
  readonly skips = new Skips();
  readonly shortlist = new Shortlist();
  /** The first target that a budget ruled out. */
  overBudget: Target | undefined;
  /** How soon a budget that ruled a target out may have room again. */
  budgetRetryMs = Infinity;
  readonly #options: ChooserOptions;
  readonly #exclusions = new Exclusions();
  readonly #home: Target | undefined;
  readonly #owner: string;
  readonly #repairs: Repairs;
  readonly #findUnsupported: ReturnType<typeof createSupportCheck>;
  #kind: string | undefined;

  constructor(options: ChooserOptions) {
    const { affinity: { home }, scope, account, request, startedAt } = this.#options = options;
    this.#owner = account.caller.owner;
    this.#home = home && scope.members.find(({ target }) => target.name === home.target)?.target;
    this.#findUnsupported = createSupportCheck(request);
    // A setting may have been refused for its value, and is not left out for other values.
    this.#repairs = new Repairs(
      () => `${this.requestKind} ${request.temperature} ${request.topP} ${request.seed}`,
      startedAt,
    );
  }

  /** The caller and the features of its request, for remembering who refuses such requests. */
  get requestKind(): string {
    const { request, conversation } = this.#options;
    return this.#kind ??= describeKind(this.#owner, request, conversation);
  }

  /** The likely cost of the request; `Infinity` when the price is unknown. */
  readonly estimateUsd = (target: Target): number => {
    const { conversation: { tokens, answerTokens }, affinity } = this.#options;
    const { model } = target;
    const cost = estimateCost(model, Math.min(tokens, model.contextWindow ?? tokens), answerTokens);
    if (cost === null) return Infinity;
    if (target !== this.#home || !model.price) return toUsd(cost);
    const { input, cacheRead = input } = model.price;
    return Math.max(toUsd(cost) - affinity.cachedTokens * (input - cacheRead) / 1e6, 0);
  };

  /**
   * The best target that can take a call now, other than those in `busy`. One that is doubted is
   * called only when no other is left, and reserves come last.
   */
  next(now: number, busy: readonly Target[] = []): Choice | undefined {
    const { pool, scope } = this.#options;
    const isReady = (target: Target): boolean =>
      !busy.includes(target) && this.#isReady(target, now);
    let passedOver = false;
    const isPreferred = (target: Target): boolean => {
      if (!isReady(target)) return false;
      const doubted = this.#isDoubted(target, now, busy);
      passedOver ||= doubted;
      return !doubted;
    };
    const ranking = this.#rank(isPreferred, now) ??
      (passedOver ? this.#rank(isReady, now) : undefined);
    if (!ranking) {
      const reserves = scope.reserves.filter(({ target }) => isReady(target))
        .sort((a, b) => this.estimateUsd(a.target) - this.estimateUsd(b.target));
      const reserve = [...reserves.filter(({ target }) => isPreferred(target)), ...reserves]
        .find(({ target }) => this.#isAffordable(target));
      return reserve &&
        this.#choose(reserve, now, "a reserve, as no usual model could take the call");
    }
    if (!this.shortlist.isEmpty) return this.#choose(ranking.pick, now, ranking.reason);
    this.shortlist.fill(ranking);
    const runnerUp = pool.strategy === "auto" ? this.#explore(ranking) : undefined;
    return runnerUp
      ? this.#choose(runnerUp, now, "a runner-up, tried to keep its figures fresh")
      : this.#choose(ranking.pick, now, ranking.reason);
  }

  /** Whether a call just like an earlier one can be made now. */
  canRepeat({ target, modelKey }: Choice, now: number): boolean {
    const owner = this.#owner;
    return modelKey.readyAt(now, owner) <= now && target.breakerReadyAt(now, owner) <= now;
  }

  /** When the first target that is only resting can be called; `Infinity` if none is. */
  readyAt(now: number): number {
    const { members, reserves } = this.#options.scope;
    let soonest = Infinity;
    for (const { target } of [...members, ...reserves]) {
      if (!this.#isCandidate(target)) continue;
      const keys = this.#exclusions.allowedKeys(target).map((key) => key.readyAt(now, this.#owner));
      const at = Math.max(Math.min(...keys), target.breakerReadyAt(now, this.#owner));
      if (at > now && at < soonest && this.#isAffordable(target)) soonest = at;
    }
    return soonest;
  }

  /** Whether every target that suits the request is at a rate limit or out of quota. */
  isRateLimited(now: number): boolean {
    const { scope, conversation } = this.#options;
    const suited = scope.members.filter(({ target }) => !conversation.misfit(target.model));
    return suited.length > 0 &&
      suited.every(({ target }) => target.modelKeys.some((key) => key.isRateLimited(now)));
  }

  /** Whether the prompt is longer than the window of every target. */
  fitsNoWindow(): boolean {
    const { scope, conversation } = this.#options;
    return scope.members.length > 0 &&
      scope.members.every(({ target }) => conversation.overflows(target.model));
  }

  refused({ target }: Choice, refusal: BudgetRefusal): void {
    this.#exclusions.refused(target);
    this.#noteRefusal(target, refusal);
  }

  /** `final` rules out making the same call again. */
  failed({ target, modelKey, excerpt }: Choice, failure: Failure, final: boolean): void {
    const { retries } = this.#options.config.routing;
    const repaired = this.#repairs.learn(target, failure);
    this.#exclusions
      .failed({ target, modelKey, excerpt, failure: failure.class, retries, final, repaired });
  }

  succeeded({ candidate, target, modelKey }: Choice): void {
    this.#options.pool.answered(candidate);
    this.#options.affinity.settle(target.name, modelKey.key.connection.id);
    if (!target.refusals.isEmpty) target.refusals.forget(this.requestKind);
    this.#repairs.confirm(target);
  }

  /** Gives those that failed another chance, where one may help. Tells whether any got one. */
  startOver(): boolean {
    return this.#exclusions.startOver(this.#options.conversation);
  }

  /** After a wait, the budgets are asked afresh. */
  waited(): void {
    this.budgetRetryMs = Infinity;
    this.#exclusions.forgetRefusals();
  }

  #rank(isReady: (target: Target) => boolean, now: number): Ranking | undefined {
    const { pool, scope, conversation, request, affinity, account } = this.#options;
    // A budget of 0 rules out nearly all, so it is cheaper to ask that first than to score them.
    const freeOnly = account.budgetUsd === 0;
    return rank(pool, scope.entries, {
      isReady: (target) =>
        scope.allows(target) && isReady(target) && (!freeOnly || this.#isAffordable(target)),
      isAffordable: (target) => this.#isAffordable(target),
      countLeftOut: isSteered(request)
        ? (target) => countLeftOut(target.host.provider, this.#repairs.findModel(target), request)
        : undefined,
      willContinue: affinity.willContinue,
      now,
      owner: this.#owner,
      use: useForRole(request.role),
      conversationTokens: conversation.tokens + conversation.answerTokens,
      conversationKey: affinity.key,
      home: this.#home,
      random: Math.random,
      estimateUsd: this.estimateUsd,
    });
  }

  #explore({ shortlist, pick, context }: Ranking): Candidate | undefined {
    const { pool, affinity, config } = this.#options;
    if (pool.profile.neverExplores || affinity.willContinue) return undefined;
    if (!pool.explores(config.routing.exploration)) return undefined;
    return shortlist.map(({ candidate }) => candidate)
      .filter((other) => other !== pick && worthExploring(other.target, pick.target, context))
      .sort((a, b) => a.lastPick - b.lastPick)[0];
  }

  #isCandidate(target: Target): boolean {
    const { conversation } = this.#options;
    const model = this.#repairs.findModel(target);
    const misfit = conversation.misfit(model) ??
      this.#findUnsupported(target.host.provider, model);
    if (misfit !== undefined) this.skips.add(target, misfit);
    return misfit === undefined && !this.#exclusions.rulesOut(target);
  }

  #isReady(target: Target, now: number): boolean {
    if (!this.#isCandidate(target)) return false;
    if (this.#options.probe) return true;
    if (target.breakerReadyAt(now, this.#owner) <= now) {
      for (const key of this.#exclusions.allowedKeys(target)) {
        if (key.readyAt(now, this.#owner) <= now) return true;
      }
    }
    if (!this.#exclusions.wasCalled(target)) {
      this.skips.add(target, this.skips.full ? "" : describeObstacle(target, now));
    }
    return false;
  }

  /** Whether another target is likelier to answer. */
  #isDoubted(target: Target, now: number, busy: readonly Target[]): boolean {
    const { pool, config: { timeouts } } = this.#options;
    const { host } = target;
    // A request that has already waited or failed is not made to wait for a probe.
    const mayProbe = busy.length === 0 && this.#exclusions.isEmpty;
    if (target.isStalled(now, timeouts.firstTokenMs) && !(mayProbe && target.isProbeDue(now))) {
      this.skips.add(target, "its calls are overdue");
      return true;
    }
    if (!target.refusals.isEmpty && target.refusals.demotes(this.requestKind, now)) {
      this.skips.add(target, "it keeps refusing such requests");
      return true;
    }
    for (const other of busy) {
      if (other.host === host && other.isStalled(now, timeouts.firstTokenMs)) return true;
    }
    if (this.#exclusions.isEmpty) return false;
    // Under `auto`, one outage costs one call.
    return pool.strategy === "auto"
      ? this.#exclusions.failuresAt(host) > 0
      : this.#exclusions.keepsRefusing(host);
  }

  #isAffordable(target: Target): boolean {
    const { account, conversation } = this.#options;
    if (account.budgetUsd === undefined && !account.caller.budget) return true;
    // With no room left to note a reason, the plain case needs no quote.
    if (account.budgetUsd === 0 && this.skips.more && this.overBudget) return isFree(target.model);
    const excerpt = conversation.excerptFor(this.#repairs.findModel(target));
    const refusal = account.refusal(this.#plan(target, excerpt, this.#options.pool.hedgeAfterMs));
    if (refusal) this.#noteRefusal(target, refusal);
    return refusal === undefined;
  }

  #noteRefusal(target: Target, refusal: BudgetRefusal): void {
    this.overBudget ??= target;
    this.budgetRetryMs = Math.min(this.budgetRetryMs, refusal.retryAfterMs ?? Infinity);
    this.skips.add(target, refusal.refused);
  }

  #plan(target: Target, { size }: Excerpt, hedgeAfterMs: number | undefined): AttemptPlan {
    const { request, scope, live } = this.#options;
    const isFallback = (other: Candidate): boolean =>
      other.target !== target && !this.#exclusions.rulesOut(other.target);
    const hasFallback = scope.members.some(isFallback);
    const listFallbacks = (): Model[] =>
      scope.members.filter(isFallback).map((other) => other.target.model);
    const { provider } = target.host;
    const model = applyThinkingSwitch(provider, this.#repairs.findModel(target), request);
    const hedged = hasFallback && hedgeAfterMs !== undefined;
    return {
      providerId: provider.id,
      model,
      prompt: size,
      maxOutputTokens: request.maxOutputTokens,
      hasFallback,
      listFallbacks,
      hedged,
      live,
    };
  }

  #chooseKey(target: Target, now: number): ModelKey | undefined {
    const { pool, affinity, probe } = this.#options;
    const keys = this.#exclusions.allowedKeys(target).filter((key) =>
      probe || key.readyAt(now, this.#owner) <= now
    );
    if (keys.length < 2 || STRATEGIES[pool.strategy].keysInOrder) return keys[0];
    // A provider keeps a cache for each key.
    const atHome = keys.find(({ key }) => key.connection.id === affinity.home?.connection);
    if (atHome) return atHome;
    if (!affinity.willContinue) return keys[target.record.calls % keys.length];
    const score = ({ key }: ModelKey): number => rendezvous(key.connection.id, affinity.key);
    return keys.sort((a, b) => score(b) - score(a))[0];
  }

  #choose(candidate: Candidate, now: number, because: string): Choice | undefined {
    const { pool, conversation } = this.#options;
    const { target } = candidate;
    const modelKey = this.#chooseKey(target, now);
    if (modelKey === undefined) return undefined;
    pool.picked(candidate);
    const excerpt = conversation.excerptFor(this.#repairs.findModel(target));
    const hedgeAfterMs = pool.findHedgeMs(candidate);
    const plan = this.#plan(target, excerpt, hedgeAfterMs);
    const named = pool.kind === "model" || pool.kind === "gateway";
    const reason = named ? "asked for by name" : `${pool.name}: ${because}`;
    return { candidate, target, modelKey, excerpt, plan, hedgeAfterMs, reason };
  }
}
