import { type Budget, describeError, type Runtime } from "../core/mod.ts";
import type { CallResult } from "../providers/mod.ts";
import { type Bound, chargeIfInterrupted, computeCharge } from "./charge.ts";
import type { Balance, KeyBudget } from "./key_budget.ts";
import type { Ledger, OpenCall } from "./ledger.ts";
import { Meter, STEP_TOKENS } from "./meter.ts";
import { toLimit } from "./money.ts";
import type { Quote, Terms } from "./quote.ts";
import type { TaskBudget } from "./task_budget.ts";
import type { AttemptPlan, Charge, Picodollars, Reservation } from "./types.ts";

/** A key's budget in the period in which a call began. */
export interface KeyPeriod {
  key: KeyBudget;
  budget: Budget;
  balance: Balance;
}

export interface ClaimOptions {
  runtime: Runtime;
  ledger: Ledger;
  row: OpenCall;
  plan: AttemptPlan;
  terms: Terms;
  /** Absent when no budget applies. */
  quote: Quote | undefined;
  task: TaskBudget;
  /** Absent when the call takes nothing from a key's budget. */
  period: KeyPeriod | undefined;
  onAnswer: (() => void) | undefined;
}

/** What a key has neither spent nor reserved, as far as this node knows. */
export function findFree({ budget, balance }: KeyPeriod): Picodollars {
  return toLimit(budget) - balance.spent - balance.heldHere - balance.heldElsewhere;
}

/** The money that one call holds of its task's budget and its key's, until it is settled. */
export class Claim implements Reservation {
  readonly maxOutputTokens: number | undefined;
  readonly limitedBy: Reservation["limitedBy"];
  readonly capIsLarge: boolean;
  readonly leavesNoRoom: boolean;
  readonly meter: Reservation["meter"];
  readonly #options: ClaimOptions;
  readonly #meter: Meter | undefined;
  #held: Picodollars = 0;
  #headroom: Picodollars = 0;
  #calledAt = 0;
  #charge: Charge | undefined;

  constructor(options: ClaimOptions) {
    const { runtime, plan, terms } = options;
    this.#options = options;
    this.maxOutputTokens = terms.maxOutputTokens;
    this.limitedBy = terms.limitedBy;
    this.capIsLarge = terms.capIsLarge;
    this.leavesNoRoom = terms.leavesNoRoom;
    if (terms.mustStream || plan.live) {
      this.#meter = new Meter(runtime.clock, terms, (tokens) => this.#topUp(tokens));
    }
    this.meter = this.#meter?.hear;
  }

  /** Stores the call, and tells whether the key's budget had room for it. */
  async open(): Promise<boolean> {
    const { runtime, ledger, row, plan, terms, quote, period } = this.#options;
    const bound = this.#bound(terms.reservedTokens);
    const ifInterrupted = chargeIfInterrupted(plan, terms, bound);
    if (period && quote && terms.reservedTokens < terms.mostTokens) {
      this.#headroom = Math.ceil(2 * STEP_TOKENS * quote.outputRate);
      period.balance.headroom += this.#headroom;
    }
    let stored = false;
    // Held before the store is awaited, so that no other call is promised the same money.
    this.#hold(bound?.cost ?? 0);
    try {
      stored = await (period
        ? ledger.openWithin(period.budget, row, this.#held, ifInterrupted)
        : ledger.open(row, ifInterrupted));
    } finally {
      if (!stored) this.#release();
    }
    this.#calledAt = runtime.clock.now();
    return stored;
  }

  settle(result: CallResult): Charge {
    if (this.#charge) return this.#charge;
    const { runtime, ledger, row, plan, terms, period, onAnswer } = this.#options;
    const meter = this.#meter;
    meter?.close();
    const latencyMs = Math.max(0, runtime.clock.now() - this.#calledAt);
    const charge = this.#charge = computeCharge({
      plan,
      terms,
      bound: this.#bound(meter?.tokens ?? terms.reservedTokens),
      streamed: meter !== undefined || plan.streamed === true,
      silentMs: latencyMs - (meter?.speakingMs ?? 0),
    }, result);
    this.#release(charge);
    if (!result.failure) onAnswer?.();
    const outcome = result.failure?.class ?? "ok";
    ledger.settle(row, period !== undefined, outcome, latencyMs, charge).then(
      () => period?.key.settled(period.budget),
      // The row stays open, and is settled as an estimate once this node has stopped.
      (error) => runtime.log.error("a call's cost was not stored", { error: describeError(error) }),
    );
    return charge;
  }

  #bound(outputTokens: number): Bound | undefined {
    const { quote } = this.#options;
    if (!quote) return undefined;
    return { cost: quote.cost(outputTokens), promptTokens: quote.promptTokens, outputTokens };
  }

  #hold(amount: Picodollars): void {
    const { task, period } = this.#options;
    this.#held += amount;
    task.hold(amount);
    if (period) period.balance.heldHere += amount;
  }

  #release(charge?: Charge): void {
    const { task, period } = this.#options;
    task.release(this.#held, charge);
    if (!period) return;
    period.balance.heldHere -= this.#held;
    period.balance.headroom -= this.#headroom;
    period.balance.spent += charge?.cost ?? 0;
  }

  /** A call under way cannot wait, so it goes before the line and takes what is free. */
  async #topUp(wanted: number): Promise<number> {
    const { runtime, period } = this.#options;
    try {
      const granted = await this.#take(wanted);
      if (granted > 0 || !period) return granted;
      await period.key.refresh(period.budget);
      return await this.#take(wanted);
    } catch (error) {
      runtime.log.warn("a reservation could not grow", { error: describeError(error) });
      return 0;
    }
  }

  async #take(wanted: number): Promise<number> {
    const { ledger, row, quote, task, period } = this.#options;
    if (!quote || this.#charge) return 0;
    const free = Math.min(task.free, period ? findFree(period) : Infinity);
    const tokens = Math.min(wanted, Math.floor(free / quote.outputRate));
    if (tokens <= 0) return 0;
    const amount = Math.ceil(tokens * quote.outputRate);
    let stored = false;
    this.#hold(amount);
    try {
      stored = await ledger.topUp(period?.budget, row, amount, tokens);
    } finally {
      // Settling meanwhile has released it already.
      if (!stored && !this.#charge) this.#hold(-amount);
    }
    return stored ? tokens : 0;
  }
}
