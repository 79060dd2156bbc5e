import { type Budget, describeError, type Runtime, SECOND } from "../core/mod.ts";
import type { AnswerEvent, CallResult } from "../providers/mod.ts";
import { type Bound, chargeIfInterrupted, computeCharge } from "./charge.ts";
import { CrashRecord } from "./crash_record.ts";
import type { Balance, KeyBudget } from "./key_budget.ts";
import type { Ledger, OpenCall } from "./ledger.ts";
import { boundByTime, Meter } from "./meter.ts";
import { boundReasoning, type Quote, type Terms } from "./quote.ts";
import type { TaskBudget } from "./task_budget.ts";
import type { AttemptPlan, Charge, Reservation } from "./types.ts";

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

/** The money that one call holds of its task's budget and its key's, until it is settled. */
export class Claim implements Reservation {
  readonly maxOutputTokens: number | undefined;
  readonly limitedBy: Reservation["limitedBy"];
  readonly capIsLarge: boolean;
  readonly leavesNoRoom: boolean;
  readonly mustStream: boolean;
  readonly overrun: AbortSignal | undefined;
  readonly #options: ClaimOptions;
  /** Absent when no budget applies. */
  readonly #bound: Bound | undefined;
  /** Absent when a crash is charged the whole reservation. */
  readonly #record: CrashRecord | undefined;
  /** What the store holds for the call while it is open. */
  #ifInterrupted: Charge;
  /** Absent when the call is not streamed. */
  #meter: Meter | undefined;
  #calledAt = 0;
  #charge: Charge | undefined;

  constructor(options: ClaimOptions) {
    const { plan, terms, quote } = options;
    this.#options = options;
    this.maxOutputTokens = terms.maxOutputTokens;
    this.limitedBy = terms.limitedBy;
    this.capIsLarge = terms.capIsLarge;
    this.leavesNoRoom = terms.leavesNoRoom;
    this.mustStream = terms.mustStream;
    this.#bound = quote && {
      cost: quote.cost(terms.mostTokens),
      promptTokens: quote.promptTokens,
      outputTokens: terms.mostTokens,
    };
    this.#ifInterrupted = this.#chargeIfInterrupted(terms.crashTokens);
    if (terms.crashTokens === undefined) return;
    this.#record = new CrashRecord({
      storedTokens: terms.crashTokens,
      mostTokens: terms.mostTokens + boundReasoning(plan),
      tokensPerSecond: boundByTime(plan, SECOND),
      store: (tokens) => this.#revise(tokens),
    });
    this.overrun = this.#record.overrun;
  }

  /** Stores the call, and tells whether the key's budget had room for it. */
  async open(): Promise<boolean> {
    const { runtime, ledger, row, plan, terms, task, period } = this.#options;
    const held = this.#bound?.cost ?? 0;
    const ifInterrupted = this.#ifInterrupted;
    let stored = false;
    // Held before the store is awaited, so that no other call is promised the same money.
    task.hold(held);
    if (period) period.balance.heldHere += held;
    try {
      stored = await (period
        ? ledger.openWithin(period.budget, terms.keptFree ?? 0, row, held, ifInterrupted)
        : ledger.open(row, ifInterrupted));
    } finally {
      if (!stored) this.#release();
    }
    this.#calledAt = runtime.clock.now();
    const isStreamed = terms.mustStream || plan.live || plan.streamed;
    if (stored && isStreamed) this.#meter = new Meter(runtime.clock, plan, this.#record);
    return stored;
  }

  hear(events: readonly AnswerEvent[]): void {
    this.#meter?.hear(events);
  }

  settle(result: CallResult): Charge {
    if (this.#charge) return this.#charge;
    const { runtime, plan, terms, onAnswer } = this.#options;
    const meter = this.#meter;
    meter?.close();
    const latencyMs = Math.max(0, runtime.clock.now() - this.#calledAt);
    const charge = this.#charge = computeCharge({
      plan,
      terms,
      bound: this.#bound,
      streamed: meter !== undefined,
      silentMs: meter?.silentMs ?? latencyMs,
    }, result);
    this.#release(charge);
    if (!result.failure) onAnswer?.();
    this.#storeCharge(result.failure?.class ?? "ok", latencyMs, charge).catch(
      // The row stays open, and is settled as an estimate once this node has stopped.
      (error) => runtime.log.error("a call's cost was not stored", { error: describeError(error) }),
    );
    return charge;
  }

  /** Tells whether the store has taken `outputTokens` as what a crash is charged for. */
  async #revise(outputTokens: number): Promise<boolean> {
    const { runtime, ledger, row } = this.#options;
    const charge = this.#chargeIfInterrupted(outputTokens);
    const stored = await ledger.revise(row, charge).catch((error) => {
      runtime.log.debug("a call's progress was not stored", { error: describeError(error) });
      return false;
    });
    if (stored) this.#ifInterrupted = charge;
    return stored;
  }

  async #storeCharge(outcome: string, latencyMs: number, charge: Charge): Promise<void> {
    const { ledger, row, period } = this.#options;
    const wasOpen = await ledger.settle(row, period !== undefined, outcome, latencyMs, charge);
    if (!wasOpen) {
      // This node was taken for dead. The money may have gone to others, so no margin is added.
      const written = charge.estimated ? this.#record?.writtenTokens : undefined;
      const actual = written === undefined ? charge : this.#chargeIfInterrupted(written);
      await ledger.correct(row, this.#ifInterrupted, actual);
    }
    period?.key.settled(period.budget);
  }

  /** For the whole reservation, or for the prompt and `outputTokens` if that is less. */
  #chargeIfInterrupted(outputTokens: number | undefined): Charge {
    const { plan, terms, quote } = this.#options;
    let bound = this.#bound;
    if (bound && quote && outputTokens !== undefined) {
      const cost = quote.costSoFar(outputTokens);
      if (cost < bound.cost) bound = { ...bound, cost, outputTokens };
    }
    return chargeIfInterrupted(plan, terms, bound);
  }

  #release(charge?: Charge): void {
    const { task, period } = this.#options;
    const held = this.#bound?.cost ?? 0;
    task.release(held, charge);
    if (!period) return;
    period.balance.heldHere -= held;
    period.balance.spent += charge?.cost ?? 0;
  }
}
