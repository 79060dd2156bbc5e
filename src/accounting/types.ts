import type { Budget, Caller } from "../core/mod.ts";
import type { AnswerEvent, CallResult, Model, Usage } from "../providers/mod.ts";

/** A whole number of 10^-12 US dollars. */
export type Picodollars = number;

/** Measured once for a request, and used for every target. */
export interface PromptSize {
  /** A likely count, for estimates and for fitting a context window. */
  estimatedTokens: number;
  /** An upper bound. It takes a pass over the text, which only a budget asks for. */
  maxTokens(): number;
  hasTools: boolean;
  /** Whether a mark asks for the dearer kind of cache write. */
  cachedForAnHour: boolean;
}

/** One call that the router would like to make. */
export interface AttemptPlan {
  providerId: string;
  model: Model;
  prompt: PromptSize;
  /** The caller's own cap on output, if any. */
  maxOutputTokens?: number | undefined;
  /** Whether another target may need money after this one has hung or failed. */
  hasFallback?: boolean | undefined;
  /** Their models. It takes a pass over the pool, which only a tight budget asks for. */
  listFallbacks?: (() => Model[]) | undefined;
  /** Whether another call of the account may need money while this one runs. */
  hedged?: boolean | undefined;
  /** Whether the call will be streamed from the provider even if its reservation does not ask for that. */
  streamed?: boolean | undefined;
  /** Whether the provider is known to stop writing and billing a stream when we hang up. */
  stops?: boolean | undefined;
  /** Whether the caller reads the answer as it comes, so that a cut one cannot be asked again. */
  live?: boolean | undefined;
  /** The cap of our own choosing at which an earlier call's answer was cut. This one needs more. */
  cutAtTokens?: number | undefined;
  /** Whether the target has refused this call with a large cap; see `Reservation.capIsLarge`. */
  largeCapRefused?: boolean | undefined;
}

export interface Charge {
  /** `null` when the price is unknown. */
  cost: Picodollars | null;
  /** Whether the cost rests on counts that the provider did not report. */
  estimated: boolean;
  /** What the prompt would have cost with no cache, less what it did. A write makes it negative. */
  saved: Picodollars;
  usage: Usage;
}

/** Money set aside, and stored, for one call. */
export interface Reservation {
  /** The cap to send upstream; absent when neither the caller nor a budget sets one. */
  maxOutputTokens: number | undefined;
  /**
   * What would stop a long answer: the caller's or the model's own limit, the end of a budget, or
   * only this call's share of it. After `share` the router asks again, with `cutAtTokens`.
   */
  limitedBy: "request" | "budget" | "share";
  /**
   * Whether the cap is of our own choosing and larger than some providers accept. If the call is
   * refused, the router asks the same target again, with `largeCapRefused`.
   */
  capIsLarge: boolean;
  /** Whether no fallback can start until this call ends, so that its silence needs a deadline. */
  leavesNoRoom: boolean;
  /** Whether the call must be streamed from the provider, even if nobody reads it as it comes. */
  mustStream: boolean;
  /** Aborts when the call must be broken off, as the store cannot record what it may cost. */
  readonly overrun: AbortSignal | undefined;
  /** Takes the output of a streamed call as it comes. */
  hear(events: readonly AnswerEvent[]): void;
  /** Writes the attempt's ledger row and frees the rest. Only the first call counts. */
  settle(result: CallResult): Charge;
}

export interface BudgetRefusal {
  refused: string;
  retryAfterMs?: number | undefined;
}

/** What some calls cost together. */
export interface Spent {
  /** `null` when one of them has no known price. */
  cost: Picodollars | null;
  estimated: boolean;
  /** By caching. */
  saved?: Picodollars | undefined;
}

/** The spending of one task or `/v1` request, held to its own budget and to its caller's. */
export interface Account {
  readonly taskId: string;
  readonly caller: Caller;
  readonly budgetUsd: number | undefined;
  /** Every call so far, those of the task's earlier rounds included. */
  readonly spent: Spent;
  /** Why the budgets rule this plan out, as far as is known without asking the store. */
  refusal(plan: AttemptPlan): BudgetRefusal | undefined;
  /**
   * Resolves once the reservation is committed. It waits its turn for money that other calls only
   * hold, and resolves with a refusal if `signal` aborts meanwhile.
   */
  reserve(plan: AttemptPlan, signal: AbortSignal): Promise<Reservation | BudgetRefusal>;
  /** The least that the budgets have not spent; `Infinity` when none applies. */
  leftUsd(): Promise<number>;
  /** Records that the request went unanswered for want of money, for `onBudgetEvent`. */
  noteRefusal(): void;
  /** A part of this account with a lower limit. What it spends counts here too. */
  limitedTo(budgetUsd: number): Account;
}

export interface AccountRequest {
  /** The id of the task, or of the `/v1` request. */
  taskId: string;
  caller: Caller;
  /** 0 allows free targets only. */
  budgetUsd?: number | undefined;
  /** What earlier rounds of the task have spent. */
  spent?: Spent | undefined;
}

/** Each node tells of each type once for a key, period and amount. */
export interface BudgetEvent {
  /** The key has spent 80% of its budget, or a request went unanswered because of it. */
  type: "nearly-spent" | "refused";
  keyId: string;
  budget: Budget;
  /** The day (`2027-03-10`) or the month (`2027-03`). */
  period: string;
  spentUsd: number;
  resetsAt: number;
}

/** The names of keys and tokens, revoked ones included, by id. */
export type KeyNames = ReadonlyMap<string, string>;
