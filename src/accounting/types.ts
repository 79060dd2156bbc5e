import type { Caller } from "../core/mod.ts";
import type { AnswerEvent, CallResult, Model, Usage } from "../providers/mod.ts";

/** A whole number of 10^-12 US dollars. */
export type Picodollars = number;

/** Measured once for a request, and used for every target. */
export interface PromptSize {
  /** A likely count, for estimates and for fitting a context window. */
  estimatedTokens: number;
  /** An upper bound: UTF-8 bytes, plus allowances for media and for framing. */
  maxTokens: number;
}

/** One call that the router would like to make. */
export interface AttemptPlan {
  providerId: string;
  model: Model;
  prompt: PromptSize;
  /** The caller's own cap on output, if any. */
  maxOutputTokens?: number | undefined;
  /** Whether another call may need money after this one has hung or failed, or beside it. */
  hasFallback?: boolean | undefined;
  /** Whether the caller reads the answer as it comes, so that a cut one cannot be asked again. */
  live?: boolean | undefined;
  /** The cap of our own choosing at which an earlier call's answer was cut. This one needs more. */
  cutAtTokens?: number | undefined;
}

export interface Charge {
  /** `null` when the price is unknown. */
  cost: Picodollars | null;
  /** Whether the cost rests on counts that the provider did not report. */
  estimated: boolean;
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
   * When present, the call must be streamed, and this hears all its output. It calls `stop` when the
   * money has run out; the answer then ends as cut by the budget.
   */
  meter?(events: readonly AnswerEvent[], stop: () => void): void;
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
