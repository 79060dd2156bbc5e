import type { Config } from "../config/mod.ts";
import {
  type Caller,
  formatUsd,
  type Live,
  MINUTE,
  newId,
  type Runtime,
  SECOND,
} from "../core/mod.ts";
import type { Model } from "../providers/mod.ts";
import { Claim, type KeyPeriod } from "./claim.ts";
import { POLL_MS } from "./key_budget.ts";
import type { KeyBudgets } from "./key_budgets.ts";
import type { Ledger } from "./ledger.ts";
import { MOST_PER_CALL, NOTHING_SPENT, toLimit, toPicodollars, toUsd } from "./money.ts";
import { findPeriodEnd, formatDay } from "./periods.ts";
import { openTerms, Quote, type Terms } from "./quote.ts";
import { TaskBudget } from "./task_budget.ts";
import type {
  Account,
  AccountRequest,
  AttemptPlan,
  BudgetRefusal,
  Picodollars,
  Reservation,
  Spent,
} from "./types.ts";
import { Waiter } from "./waiting_line.ts";

/** How long a model is sent no large cap after it refused one and then answered without it. */
const SMALL_CAPS_MS = 10 * MINUTE;

export interface AccountServices {
  runtime: Runtime;
  config: Live<Config>;
  ledger: Ledger;
  keys: KeyBudgets;
  /** Until when a model is known to refuse a large cap. */
  smallCapsUntil: WeakMap<Model, number>;
}

/** How calls of a task, or of any part of it, have been refused. */
interface Refusals {
  byKey: boolean;
  /** Once a wait has run out, the task does not wait as long again for each further target. */
  afterWaiting: boolean;
}

/** Decides whether and when each call of a task may be made, and on what terms. */
export class TaskAccount implements Account {
  readonly taskId: string;
  readonly caller: Caller;
  readonly budgetUsd: number | undefined;
  readonly #services: AccountServices;
  readonly #task: TaskBudget;
  readonly #refusals: Refusals;

  constructor(services: AccountServices, request: AccountRequest, whole?: TaskAccount) {
    const { taskId, caller, budgetUsd, spent = NOTHING_SPENT } = request;
    this.#services = services;
    this.taskId = taskId;
    this.caller = caller;
    this.budgetUsd = budgetUsd;
    this.#task = new TaskBudget(toPicodollars(budgetUsd ?? Infinity), spent, whole && whole.#task);
    this.#refusals = whole ? whole.#refusals : { byKey: false, afterWaiting: false };
  }

  get spent(): Spent {
    return this.#task.spent;
  }

  limitedTo(usd: number): Account {
    const { taskId, caller } = this;
    const budgetUsd = Math.min(usd, this.budgetUsd ?? Infinity);
    return new TaskAccount(this.#services, { taskId, caller, budgetUsd }, this);
  }

  refusal(plan: AttemptPlan): BudgetRefusal | undefined {
    const quote = this.#quote(plan);
    return quote instanceof Quote ? this.#shortfall(quote, this.#findPeriod()) : quote;
  }

  async leftUsd(): Promise<number> {
    const stale = this.#findPeriod();
    await stale?.key.refresh(stale.budget);
    const period = this.#findPeriod();
    return toUsd(
      Math.max(0, Math.min(this.#task.unspent, period ? findUnspent(period) : Infinity)),
    );
  }

  noteRefusal(): void {
    const period = this.#findPeriod();
    if (this.#refusals.byKey) period?.key.emit("refused", period.budget);
  }

  async reserve(plan: AttemptPlan, signal: AbortSignal): Promise<Reservation | BudgetRefusal> {
    const quote = this.#quote(plan);
    if (quote && !(quote instanceof Quote)) return quote;
    if (!this.caller.budget) this.#services.keys.fallBehind(this.caller.owner);
    if (quote && quote.least > 0) return this.#reserveInTurn(plan, quote, signal);
    const claim = this.#claim(plan, openTerms(plan), undefined, undefined);
    await claim.open();
    return claim;
  }

  async #reserveInTurn(
    plan: AttemptPlan,
    quote: Quote,
    signal: AbortSignal,
  ): Promise<Reservation | BudgetRefusal> {
    const { runtime: { clock }, config, keys } = this.#services;
    const { owner, budget } = this.caller;
    const key = budget && keys.get(owner);
    const waiter = new Waiter(clock.now());
    const { routing, budgets } = config.current;
    const patienceMs = this.#refusals.afterWaiting || routing.maxWaitMs === 0
      ? 0
      : budgets.maxWaitMs;
    try {
      for (;;) {
        if (budget && (key?.isFirstHere(waiter) || key?.isStale(budget))) await key.refresh(budget);
        const period = this.#findPeriod();
        const refusal = this.#shortfall(quote, period);
        if (refusal) return refusal;
        const terms = this.#terms(plan, quote, period);
        const cost = quote.cost(terms.mostTokens);

        let justJoined = false;
        if (cost > this.#task.free) {
          key?.leave(waiter);
          this.#task.line.join(waiter);
        } else {
          this.#task.line.leave(waiter);
          if (!period || (period.key.isTurn(waiter) && cost <= findFree(period))) {
            const claim = this.#claim(plan, terms, quote, period);
            if (await claim.open()) return claim;
          }
          justJoined = key?.wait(waiter) ?? false;
        }
        // The first in line reads the balance, which may show that there is no need to wait.
        const polls = key?.isFirstHere(waiter);
        if (justJoined && polls) continue;
        const leftMs = waiter.since + patienceMs - clock.now();
        if (leftMs > 0) {
          await waiter.sleep(clock, polls ? Math.min(leftMs, POLL_MS) : leftMs, signal);
        }
        if (signal.aborted || leftMs <= 0) return this.#giveUp(cost, signal);
      }
    } finally {
      key?.leave(waiter);
      this.#task.line.leave(waiter);
    }
  }

  #giveUp(cost: Picodollars, signal: AbortSignal): BudgetRefusal {
    const whose = cost > this.#task.free ? "task" : "key";
    if (!signal.aborted) {
      this.#refusals.afterWaiting = true;
      this.#refusals.byKey ||= whose === "key";
    }
    const refused = `it needs ${formatMoney(cost)}, and other calls hold the ${whose}'s budget`;
    return { refused, retryAfterMs: SECOND };
  }

  /** Nothing when no budget applies. */
  #quote(plan: AttemptPlan): Quote | BudgetRefusal | undefined {
    const { budgetUsd, caller: { budget } } = this;
    if (budgetUsd === undefined && !budget) return undefined;
    if (plan.model.price === null) return { refused: "its price is unknown and a budget applies" };
    const quote = new Quote(plan, plan.model.price, this.#services.config.current.budgets);
    if (quote.least === 0 || (budgetUsd !== 0 && budget?.usd !== 0)) return quote;
    this.#refusals.byKey ||= budgetUsd !== 0;
    return { refused: "it is not free, and a budget of 0 allows free models only" };
  }

  /** Only money that is spent rules a call out. */
  #shortfall(quote: Quote, period: KeyPeriod | undefined): BudgetRefusal | undefined {
    const { least } = quote;
    const refuse = (budget: string, left: Picodollars): BudgetRefusal => ({
      refused: `${quote.describeLeast()} may cost ${formatMoney(least)}, and ${budget} leaves ` +
        formatMoney(Math.max(0, left)),
    });
    if (least === 0) return undefined;
    if (least > MOST_PER_CALL) return refuse("the limit on one call", MOST_PER_CALL);
    if (least > this.#task.unspent) return refuse("the task's budget", this.#task.unspent);
    if (!period || least <= findUnspent(period)) return undefined;
    this.#refusals.byKey = true;
    const { budget } = period;
    const refusal = refuse(`the key's budget for the ${budget.period}`, findUnspent(period));
    if (least > toLimit(budget)) return refusal;
    const now = this.#services.runtime.clock.now();
    return { ...refusal, retryAfterMs: findPeriodEnd(now, budget.period) - now };
  }

  #terms(plan: AttemptPlan, quote: Quote, period: KeyPeriod | undefined): Terms {
    const { runtime, smallCapsUntil } = this.#services;
    const keyUnspent = period ? findUnspent(period) : Infinity;
    const funds = {
      unspent: Math.min(this.#task.unspent, keyUnspent),
      unheld: Math.min(this.#task.free, keyUnspent - this.#task.held),
      keyUnspent,
      keyFree: period ? findFree(period) : Infinity,
    };
    const refusedBefore = (smallCapsUntil.get(plan.model) ?? 0) > runtime.clock.now();
    return quote.terms(funds, plan.largeCapRefused === true || refusedBefore);
  }

  #findPeriod(): KeyPeriod | undefined {
    const { owner, budget } = this.caller;
    if (!budget) return undefined;
    const key = this.#services.keys.get(owner);
    return { key, budget, balance: key.balance(budget) };
  }

  #claim(
    plan: AttemptPlan,
    terms: Terms,
    quote: Quote | undefined,
    period: KeyPeriod | undefined,
  ): Claim {
    const { runtime, ledger, smallCapsUntil } = this.#services;
    const startedAt = runtime.clock.now();
    const row = {
      id: newId(),
      taskId: this.taskId,
      owner: this.caller.owner,
      provider: plan.providerId,
      model: plan.model.id,
      startedAt,
      day: formatDay(startedAt),
    };
    const onAnswer = plan.largeCapRefused
      ? (): void => void smallCapsUntil.set(plan.model, startedAt + SMALL_CAPS_MS)
      : undefined;
    const task = this.#task;
    return new Claim({ runtime, ledger, row, plan, terms, quote, task, period, onAnswer });
  }
}

function findUnspent({ budget, balance }: KeyPeriod): Picodollars {
  return toLimit(budget) - balance.spent;
}

/** What a key has neither spent nor reserved, as far as this node knows. */
function findFree(period: KeyPeriod): Picodollars {
  return findUnspent(period) - period.balance.heldHere - period.balance.heldElsewhere;
}

function formatMoney(amount: Picodollars): string {
  return formatUsd(toUsd(amount));
}
