import type { Config } from "../config/mod.ts";
import {
  type Budget,
  type Caller,
  describeError,
  formatUsd,
  type Live,
  newId,
  type Runtime,
} from "../core/mod.ts";
import type { CallResult } from "../providers/mod.ts";
import { chargeFor, chargeIfInterrupted } from "./charge.ts";
import { type Attempt, type Ledger, limitOf } from "./ledger.ts";
import { addSpent, MOST_PER_CALL, toPicodollars, toUsd } from "./money.ts";
import { periodEnd } from "./periods.ts";
import { callersCap, Quote, type Terms } from "./quote.ts";
import type {
  Account,
  AccountRequest,
  AttemptPlan,
  BudgetRefusal,
  Charge,
  Picodollars,
  Reservation,
  Spent,
} from "./types.ts";

/** How long a key's balance is believed, and so when to retry if other calls hold its money. */
const BALANCE_FRESH_MS = 200;
/** Each further try means that another call took the money between our read and our write. */
const MOST_TRIES = 8;

export interface AccountServices {
  runtime: Runtime;
  config: Live<Config>;
  ledger: Ledger;
}

/** What a key's budget had left when the store last turned a reservation down. */
interface KeyBalance {
  unspent: Picodollars;
  unreserved: Picodollars;
  readAt: number;
}

export class TaskAccount implements Account {
  readonly taskId: string;
  readonly caller: Caller;
  readonly budgetUsd: number | undefined;
  spent: Spent;
  #parent: TaskAccount | undefined;
  readonly #services: AccountServices;
  readonly #request: AccountRequest;
  /** The task's budget, less what its calls have cost or still hold. */
  #taskLeft: Picodollars;
  #keyBalance: KeyBalance | undefined;

  constructor(services: AccountServices, request: AccountRequest) {
    this.#services = services;
    this.#request = request;
    this.taskId = request.taskId;
    this.caller = request.caller;
    this.budgetUsd = request.budgetUsd;
    this.spent = request.spent ?? { cost: 0, estimated: false };
    this.#taskLeft = toPicodollars(request.budgetUsd ?? Infinity) - (this.spent.cost ?? 0);
  }

  noteRefusal(): void {}

  limitedTo(usd: number): Account {
    const budgetUsd = Math.min(usd, toUsd(this.#taskLeft));
    const part = new TaskAccount(this.#services, { ...this.#request, budgetUsd, spent: undefined });
    part.#parent = this;
    return part;
  }

  #add(charge: Charge): void {
    this.spent = addSpent(this.spent, charge);
    this.#taskLeft -= charge.cost ?? 0;
    if (this.#parent) this.#parent.#add(charge);
  }

  refusal(plan: AttemptPlan): BudgetRefusal | undefined {
    const terms = this.#terms(plan);
    return "refused" in terms ? terms : undefined;
  }

  async reserve(plan: AttemptPlan): Promise<Reservation | BudgetRefusal> {
    const { ledger } = this.#services;
    const { budget } = this.#request.caller;
    for (let tries = 0;; tries++) {
      const terms = this.#terms(plan);
      if ("refused" in terms) return terms;
      if (tries === MOST_TRIES) {
        return { refused: "other calls hold the key's budget", retryAfterMs: BALANCE_FRESH_MS };
      }
      const attempt = this.#attempt(plan, terms);
      const ifInterrupted = chargeIfInterrupted(plan, terms);
      // Taken before the wait, so that a hedge cannot be promised the same money.
      this.#taskLeft -= terms.bound ?? 0;
      let stored = false;
      try {
        stored = await (budget && attempt.reserved > 0
          ? ledger.openWithin(budget, attempt, ifInterrupted)
          : ledger.open(attempt, ifInterrupted));
      } finally {
        if (!stored) this.#taskLeft += terms.bound ?? 0;
      }
      if (stored) return this.#reservation(plan, terms, attempt);
      if (budget) await this.#readKeyBalance(budget);
    }
  }

  #terms(plan: AttemptPlan): Terms | BudgetRefusal {
    const { budgetUsd, caller: { budget } } = this.#request;
    if (budgetUsd === undefined && !budget) {
      return { maxOutputTokens: callersCap(plan), bound: undefined };
    }
    if (plan.model.price === null) return { refused: "its price is unknown and a budget applies" };
    const quote = new Quote(plan, plan.model.price, this.#services.config.current.budgets);
    if (quote.least === 0) return quote.within(0);
    if (budgetUsd === 0 || budget?.usd === 0) {
      return { refused: "it is not free, and a budget of 0 allows free models only" };
    }
    if (quote.least > MOST_PER_CALL) {
      return shortfall(quote, "the limit on one call", MOST_PER_CALL);
    }
    if (quote.least > this.#taskLeft) return shortfall(quote, "the task's budget", this.#taskLeft);
    return budget ? this.#termsForKey(quote, budget) : quote.within(this.#taskLeft);
  }

  #termsForKey(quote: Quote, budget: Budget): Terms | BudgetRefusal {
    const now = this.#services.runtime.clock.now();
    const limit = Number(limitOf(budget));
    const known = this.#keyBalance;
    const { unspent, unreserved } = known && now - known.readAt < BALANCE_FRESH_MS
      ? known
      : { unspent: limit, unreserved: limit };
    if (quote.least <= unreserved) return quote.within(Math.min(unreserved, this.#taskLeft));

    const refusal = shortfall(quote, `the key's budget for the ${budget.period}`, unreserved);
    if (quote.least > limit) return refusal;
    if (quote.least > unspent) {
      return { ...refusal, retryAfterMs: periodEnd(now, budget.period) - now };
    }
    return {
      refused: `${refusal.refused} while other calls hold the rest`,
      retryAfterMs: BALANCE_FRESH_MS,
    };
  }

  async #readKeyBalance(budget: Budget): Promise<void> {
    const { ledger, runtime: { clock } } = this.#services;
    const { owner } = this.#request.caller;
    const { spent, reserved } = await ledger.balance(owner, budget, clock.now());
    const unspent = limitOf(budget) - spent;
    this.#keyBalance = {
      unspent: Number(unspent),
      unreserved: Number(unspent - reserved),
      readAt: clock.now(),
    };
  }

  #attempt({ providerId, model }: AttemptPlan, terms: Terms): Attempt {
    const { taskId, caller } = this.#request;
    const startedAt = this.#services.runtime.clock.now();
    return {
      id: newId(),
      taskId,
      owner: caller.owner,
      provider: providerId,
      model: model.id,
      startedAt,
      day: this.#services.ledger.dayAt(startedAt),
      reserved: caller.budget ? terms.bound ?? 0 : 0,
    };
  }

  #reservation(plan: AttemptPlan, terms: Terms, attempt: Attempt): Reservation {
    const { ledger, runtime } = this.#services;
    const calledAt = runtime.clock.now();
    let charge: Charge | undefined;
    return {
      maxOutputTokens: terms.maxOutputTokens,
      capIsLarge: false,
      limitedBy: terms.maxOutputTokens === callersCap(plan) ? "request" : "budget",
      settle: (result: CallResult): Charge => {
        if (charge) return charge;
        charge = chargeFor(plan, terms, result);
        this.#taskLeft += terms.bound ?? 0;
        this.#add(charge);
        this.#keyBalance = undefined;
        const outcome = result.failure?.class ?? "ok";
        const latencyMs = Math.max(0, runtime.clock.now() - calledAt);
        ledger.settle(attempt, outcome, latencyMs, charge).catch((error: unknown) => {
          // The row stays open, and is settled as an estimate once this node has stopped.
          runtime.log.error("a call's cost was not stored", { error: describeError(error) });
        });
        return charge;
      },
    };
  }
}

function shortfall({ least }: Quote, budget: string, left: Picodollars): BudgetRefusal {
  const [needs, has] = [least, Math.max(0, left)].map((amount) => formatUsd(toUsd(amount)));
  return { refused: `even a short answer may cost ${needs}, and ${budget} leaves ${has}` };
}
