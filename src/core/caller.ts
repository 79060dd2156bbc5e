/** The owner of whatever a caller with no credential makes. */
export const NO_OWNER = "";

export interface Budget {
  usd: number;
  /** Periods start at midnight UTC, and on the first of the month. */
  period: "day" | "month";
}

/** Who is asking, as decided by the access policy. */
export interface Caller {
  /** The id of the credential. Tasks, contexts, spend and decisions belong to it. */
  readonly owner: string;
  /** Whether the caller has management rights, and so sees what belongs to others. */
  readonly manages: boolean;
  /** Whether the caller may hand work to the Conductor fleet. */
  readonly mayDelegate?: boolean | undefined;
  /** The providers, models and combos the caller may use. Absent means all. */
  readonly allowedTargets?: readonly string[] | undefined;
  readonly budget?: Budget | undefined;
  /** The model or combo for a request that names none. */
  readonly defaultModel?: string | undefined;
  /** Aborts when the credential is revoked, on any node. Its reason is the error to report. */
  readonly revoked?: AbortSignal | undefined;
}

/** The one owner whose records `caller` may see, or `undefined` when it may see everyone's. */
export function visibleOwner(caller: Caller): string | undefined {
  return caller.manages ? undefined : caller.owner;
}
