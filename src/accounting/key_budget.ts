import { type Budget, type Clock, SECOND } from "../core/mod.ts";
import type { Ledger } from "./ledger.ts";
import { toLimit, toUsd } from "./money.ts";
import { findPeriodEnd, formatDay, namePeriod } from "./periods.ts";
import type { BudgetEvent, Picodollars } from "./types.ts";
import { type Waiter, WaitingLine } from "./waiting_line.ts";

/** How often the first call in line looks at the store, in case a notice was lost. */
export const POLL_MS = SECOND / 2;
/** How long a balance is used to size reservations before it is read again. */
const FRESH_MS = SECOND;
const WARNING_SHARE = 0.8;

export interface KeyBudgetServices {
  clock: Clock;
  ledger: Ledger;
  /** Tells the other nodes since when this one's first call has waited, if one does. */
  announce(owner: string, since: number | undefined, freed: boolean): void;
  emit(event: BudgetEvent): void;
}

/** One period of a key's budget, as this node knows it. */
export class Balance {
  readonly period: string;
  /** Never more than the truth, since spending only grows. */
  spent: Picodollars = 0;
  heldHere: Picodollars = 0;
  heldElsewhere: Picodollars = 0;
  readAt = -Infinity;
  reading: Promise<void> | undefined;

  constructor(period: string) {
    this.period = period;
  }
}

/**
 * One key's budget on this node: a recent balance, and the calls that wait for its money. The
 * balance only sizes reservations. The store decides whether each one fits.
 */
export class KeyBudget {
  readonly #owner: string;
  readonly #services: KeyBudgetServices;
  readonly #line = new WaitingLine();
  /** By node. */
  readonly #waitingElsewhere = new Map<string, { since: number; until: number }>();
  readonly #emitted = new Map<BudgetEvent["type"], string>();
  #balance = new Balance("");
  /** Whether what the key spent while it had no budget has reached its counters. */
  #caughtUp = false;
  /** The budget under which money was spent since the last read. */
  #unchecked: Budget | undefined;

  constructor(owner: string, services: KeyBudgetServices) {
    this.#owner = owner;
    this.#services = services;
  }

  balance({ period }: Budget, time = this.#services.clock.now()): Balance {
    const name = namePeriod(formatDay(time), period);
    if (name !== this.#balance.period) this.#balance = new Balance(name);
    return this.#balance;
  }

  isStale(budget: Budget): boolean {
    const now = this.#services.clock.now();
    return !this.#caughtUp || now - this.balance(budget, now).readAt >= FRESH_MS;
  }

  /** Calls that ask together share one read. */
  refresh(budget: Budget): Promise<void> {
    const balance = this.balance(budget);
    return balance.reading ??= this.#read(budget, balance).finally(() => {
      balance.reading = undefined;
    });
  }

  /** For a call that the key made with no budget. */
  fallBehind(): void {
    this.#caughtUp = false;
  }

  /** Call it once a settlement is stored. */
  settled(budget: Budget): void {
    this.#unchecked = budget;
    this.#warnIfLow(budget);
    this.#line.first?.wake();
    if (this.#waitingElsewhere.size > 0) this.#announce(true);
  }

  /** Looks at what all nodes have spent together, which may pass a mark that none sees alone. */
  async check(): Promise<void> {
    if (this.#unchecked) await this.refresh(this.#unchecked);
  }

  /** Whether no call on any node has waited longer. */
  isTurn(waiter: Waiter): boolean {
    for (const [node, { since, until }] of this.#waitingElsewhere) {
      if (until < this.#services.clock.now()) this.#waitingElsewhere.delete(node);
      else if (since < waiter.since) return false;
    }
    return this.#line.isTurn(waiter);
  }

  isFirstHere(waiter: Waiter): boolean {
    return this.#line.first === waiter;
  }

  /** Joins the line, or stays in it. Tells whether `waiter` is new to it. */
  wait(waiter: Waiter): boolean {
    const joined = this.#line.join(waiter);
    if (this.isFirstHere(waiter)) this.#announce(false);
    return joined;
  }

  leave(waiter: Waiter): void {
    if (this.#line.leave(waiter)) this.#announce(true);
  }

  hear(node: string, since: number | undefined, freed: boolean): void {
    const until = this.#services.clock.now() + 4 * POLL_MS;
    if (since === undefined) this.#waitingElsewhere.delete(node);
    else this.#waitingElsewhere.set(node, { since, until });
    if (freed) this.#line.first?.wake();
  }

  /** Once for each type, period and amount. */
  emit(type: BudgetEvent["type"], budget: Budget): void {
    const { period, spent } = this.balance(budget);
    const occasion = `${period} ${budget.usd}`;
    if (this.#emitted.get(type) === occasion) return;
    this.#emitted.set(type, occasion);
    const resetsAt = findPeriodEnd(this.#services.clock.now(), budget.period);
    const spentUsd = toUsd(spent);
    this.#services.emit({ type, keyId: this.#owner, budget, period, spentUsd, resetsAt });
  }

  async #read(budget: Budget, balance: Balance): Promise<void> {
    const { ledger, clock } = this.#services;
    this.#unchecked = undefined;
    if (!this.#caughtUp) await ledger.fold();
    this.#caughtUp = true;
    const { spent, reserved } = await ledger.readCounters(this.#owner, balance.period);
    balance.spent = Math.max(balance.spent, Number(spent));
    balance.heldElsewhere = Math.max(0, Number(reserved) - balance.heldHere);
    balance.readAt = clock.now();
    this.#warnIfLow(budget);
  }

  #warnIfLow(budget: Budget): void {
    const { spent } = this.balance(budget);
    const mark = Math.round(WARNING_SHARE * toLimit(budget));
    if (mark > 0 && spent >= mark) this.emit("nearly-spent", budget);
  }

  #announce(freed: boolean): void {
    this.#services.announce(this.#owner, this.#line.first?.since, freed);
  }
}
