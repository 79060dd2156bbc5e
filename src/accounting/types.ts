import type { Caller } from "../core/mod.ts";
import type { CallResult, Model, Usage } from "../providers/mod.ts";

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
  /** Whether a hedge may need money while this call holds its own. */
  hedged?: boolean | undefined;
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
  /** Writes the attempt's ledger row and frees the rest. Only the first call counts. */
  settle(result: CallResult): Charge;
}

export interface BudgetRefusal {
  refused: string;
  retryAfterMs?: number | undefined;
}

/** The spending of one task, held to the task's budget and to its caller's. */
export interface TaskAccount {
  /** Why the budgets rule this plan out, as far as is known without asking the store. */
  refusal(plan: AttemptPlan): BudgetRefusal | undefined;
  /** Resolves once the reservation is committed. */
  reserve(plan: AttemptPlan): Promise<Reservation | BudgetRefusal>;
}

export interface AccountRequest {
  taskId: string;
  caller: Caller;
  /** 0 allows free targets only. */
  budgetUsd?: number | undefined;
}
