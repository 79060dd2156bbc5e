import { DAY, HOUR, MINUTE } from "../../core/mod.ts";
import type { Provider, QuotaReading } from "../../providers/mod.ts";

/** One limit on a key, and how much of it is left. */
export interface Quota {
  readonly source: "config" | "headers";
  readonly unit: string;
  readonly limit: number | null;
  /** `null` when it is not known. */
  remaining(now: number): number | null;
  resetAt(now: number): number | null;
}

/** How long a reading that names no reset time is believed. */
const UNDATED_READING_MS = HOUR;

/** What a provider's headers last said. Past its reset time it says nothing. */
export class ReportedQuota implements Quota {
  readonly source = "headers";
  readonly unit: string;
  readonly limit: number | null;
  readonly staleAt: number;
  readonly #remaining: number;
  readonly #resetAt: number | null;

  constructor(reading: QuotaReading, now: number, longestMs: number) {
    this.unit = reading.unit;
    this.limit = reading.limit;
    this.#remaining = reading.remaining;
    this.#resetAt = reading.resetAt === null ? null : Math.min(reading.resetAt, now + longestMs);
    this.staleAt = this.#resetAt ?? now + UNDATED_READING_MS;
  }

  remaining(now: number): number | null {
    return now < this.staleAt ? this.#remaining : null;
  }

  resetAt(now: number): number | null {
    return now < this.staleAt ? this.#resetAt : null;
  }
}

const WINDOWS = {
  requestsPerMinute: { counts: "requests", windowMs: MINUTE },
  requestsPerDay: { counts: "requests", windowMs: DAY },
  tokensPerMinute: { counts: "tokens", windowMs: MINUTE },
  tokensPerDay: { counts: "tokens", windowMs: DAY },
} as const;

type LimitName = keyof typeof WINDOWS;
const LIMIT_NAMES = Object.keys(WINDOWS) as LimitName[];

/** A limit from the config, counted in windows that start on the UTC minute or day. */
export class CountedQuota implements Quota {
  readonly source = "config";
  readonly unit: LimitName;
  readonly counts: "requests" | "tokens";
  limit = 0;
  /** This node's use in the current window that the store has not been told of. */
  unsaved = 0;
  readonly #windowMs: number;
  #endsAt = 0;
  #used = 0;

  constructor(unit: LimitName) {
    this.unit = unit;
    this.counts = WINDOWS[unit].counts;
    this.#windowMs = WINDOWS[unit].windowMs;
  }

  remaining(now: number): number {
    this.#roll(now);
    return Math.max(this.limit - this.#used, 0);
  }

  resetAt(now: number): number {
    this.#roll(now);
    return this.#endsAt;
  }

  /** Counts use that happened at `at`. Use in a window that has ended is ignored. */
  add(amount: number, at: number): void {
    this.#roll(at);
    if (at < this.#endsAt - this.#windowMs) return;
    this.#used += amount;
    this.unsaved += amount;
  }

  /** Takes on the stored count, which covers every node and earlier runs. */
  adopt(endsAt: number, used: number, now: number): void {
    if (this.resetAt(now) === endsAt) this.#used = used + this.unsaved;
  }

  #roll(now: number): void {
    if (now < this.#endsAt) return;
    this.#endsAt = now - now % this.#windowMs + this.#windowMs;
    this.#used = 0;
    this.unsaved = 0;
  }
}

/** The counters for `limits`, carrying on from those of `earlier` that still apply. */
export function countedQuotas(
  limits: Provider["quota"],
  earlier: readonly CountedQuota[],
): CountedQuota[] {
  return LIMIT_NAMES.flatMap((unit) => {
    const limit = limits[unit];
    if (limit === undefined) return [];
    const quota = earlier.find((known) => known.unit === unit) ?? new CountedQuota(unit);
    quota.limit = limit;
    return [quota];
  });
}

/** From 0 to 1, or `null` when it is not known. */
export function shareLeft(quota: Quota, now: number): number | null {
  const remaining = quota.remaining(now);
  if (remaining === 0) return 0;
  return remaining === null || !quota.limit ? null : Math.min(remaining / quota.limit, 1);
}

/** When the last of the used-up quotas comes back; 0 when none is used up. */
export function refilledAt(quotas: readonly Quota[], now: number): number {
  let latest = 0;
  for (const quota of quotas) {
    if (quota.remaining(now) === 0) latest = Math.max(latest, quota.resetAt(now) ?? 0);
  }
  return latest;
}

/** The least share left among those that are known; `Infinity` when none is. */
export function leastShare(quotas: readonly Quota[], now: number): number {
  let least = Infinity;
  for (const quota of quotas) least = Math.min(least, shareLeft(quota, now) ?? least);
  return least;
}
