/** The owner of whatever a caller with no credential makes. */
export const NO_OWNER = "";

export interface Budget {
  usd: number;
  /** Periods start at midnight UTC, and on the first of the month. */
  period: "day" | "month";
}

/** A key's `tokensPerMinute`. */
export interface TokenRate {
  /** Call before starting work. Throws "rate-limited" while the last minute's tokens fill it. */
  check(): void;
  /** Counts a call as it begins. The returned function puts what it used in place of `estimate`. */
  count(estimate: number): (used: number) => void;
}

/** Who is asking, as decided by the access policy. */
export interface Caller {
  /** The id of the credential. Tasks, contexts, spend and decisions belong to it. */
  readonly owner: string;
  /** The name of its key or token. */
  readonly name?: string | undefined;
  /** Whether the caller has management rights, and so sees what belongs to others. */
  readonly manages: boolean;
  /** Whether the caller may hand work to the Conductor fleet. */
  readonly mayDelegate?: boolean | undefined;
  /** The providers, models and combos the caller may use. Absent means all. */
  readonly allowedTargets?: readonly string[] | undefined;
  readonly budget?: Budget | undefined;
  readonly tokenRate?: TokenRate | undefined;
  /** The model or combo for a request that names none. */
  readonly defaultModel?: string | undefined;
  /** Aborts when the credential is revoked, on any node. Its reason is the error to report. */
  readonly revoked?: AbortSignal | undefined;
  /** Throws if the credential has ended, or lost the right to this request, since it was let in. */
  readonly confirm?: (() => void) | undefined;
}

/** The one owner whose records `caller` may see, or `undefined` when it may see everyone's. */
export function visibleOwner(caller: Caller): string | undefined {
  return caller.manages ? undefined : caller.owner;
}
