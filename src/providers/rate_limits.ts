import { DAY, HOUR, MINUTE, SECOND } from "../core/mod.ts";
import type { QuotaReading } from "./types.ts";

export type ReplyHeaders = Readonly<Record<string, string | string[] | undefined>>;

const UNIT_MS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };
const DURATION = /^(\d+(\.\d+)?(ms|s|m|h|d))+$/;
// A bare number this large is an instant, not a wait.
const FIRST_EPOCH_SECONDS = 1e9;
const FIRST_EPOCH_MS = 1e12;

export function header(headers: ReplyHeaders, name: string): string | undefined {
  const value = headers[name];
  return (Array.isArray(value) ? value[0] : value)?.trim() || undefined;
}

export function amount(text: string | undefined): number | undefined {
  const value = Number(text);
  return Number.isFinite(value) && value >= 0 ? value : undefined;
}

/** The wait that `text` names: seconds, a duration such as `6m0.5s`, an epoch time or a date. */
export function waitMs(text: string | undefined, now: number): number | undefined {
  if (text === undefined) return undefined;
  if (DURATION.test(text)) {
    return Math.round(
      [...text.matchAll(/([\d.]+)([a-z]+)/g)]
        .reduce((sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0),
    );
  }
  const number = amount(text);
  if (number === undefined) {
    // Date.parse takes nearly anything with a digit in it, so ask for a time of day.
    const at = /\d:\d\d/.test(text) ? Date.parse(text) : NaN;
    return Number.isNaN(at) ? undefined : Math.max(0, at - now);
  }
  if (number < FIRST_EPOCH_SECONDS) return Math.round(number * SECOND);
  return Math.max(0, (number < FIRST_EPOCH_MS ? number * SECOND : number) - now);
}

export function retryAfterMs(headers: ReplyHeaders, now: number): number | undefined {
  return amount(header(headers, "retry-after-ms") ?? header(headers, "x-ms-retry-after-ms")) ??
    waitMs(header(headers, "retry-after"), now);
}

/** Every limit that the headers report. All vendors name the three of a set alike. */
export function readQuota(headers: ReplyHeaders, now: number): QuotaReading[] {
  const readings: QuotaReading[] = [];
  for (const name in headers) {
    if (!name.includes("ratelimit-") || !name.includes("remaining")) continue;
    const remaining = amount(header(headers, name));
    if (remaining === undefined) continue;
    const sibling = (word: string) => header(headers, name.replace("remaining", word));
    const wait = waitMs(sibling("reset"), now);
    const unit = name.replace(/^.*ratelimit|-remaining/g, "").slice(1);
    readings.push({
      unit: unit.replace(/^req\b/, "requests") || "requests",
      limit: amount(sibling("limit")) ?? null,
      remaining,
      resetAt: wait === undefined ? null : now + wait,
    });
  }
  return readings;
}
