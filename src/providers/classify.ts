import { DAY, HOUR, MINUTE, SECOND } from "../core/mod.ts";
import { classOf, type Signals } from "./error_rules.ts";
import { tokens, word } from "./protocols/mod.ts";
import { header, readQuota, type ReplyHeaders, retryAfterMs, waitMs } from "./rate_limits.ts";
import type { Failure } from "./types.ts";

/** An error as a provider sent it: a reply that is not 2xx, or an error object under a 200. */
export interface ErrorReply {
  status: number;
  headers: ReplyHeaders;
  /** Parsed JSON, or the text when it is not JSON. */
  body: unknown;
}

/** The status that an error inside a 200 would have had. */
const STATUS_BY_CODE: [RegExp, number][] = [
  [/authentication_error|invalid_api_key|UNAUTHENTICATED/, 401],
  [/billing_error/, 402],
  [/permission_error|PERMISSION_DENIED/, 403],
  [/not_found/i, 404],
  [/request_too_large/, 413],
  [/rate_limit|slow_down|RESOURCE_EXHAUSTED/, 429],
  [/invalid_request_error|INVALID_ARGUMENT|FAILED_PRECONDITION/, 400],
];

const LONGEST_RATE_WINDOW_MS = 10 * MINUTE;

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : { message: value };
}

function signalsOf({ status, headers, body }: ErrorReply, now: number): Signals {
  const outer = fieldsOf(Array.isArray(body) ? body[0] : body);
  const { message = outer.detail, ...error } = outer.error ? fieldsOf(outer.error) : outer;
  const codes = JSON.stringify(error);
  const stated = tokens(Number(error.code));
  const inner = stated !== undefined && stated >= 400 && stated < 600
    ? stated
    : STATUS_BY_CODE.find(([pattern]) => pattern.test(codes))?.[1];
  const spent = readQuota(headers, now).flatMap(({ unit, remaining, resetAt }) =>
    remaining === 0 && resetAt ? [{ unit, ms: resetAt - now }] : []
  );
  return {
    status: status < 300 ? inner ?? status : status,
    message: word(message) ?? (message ? JSON.stringify(message) : codes.replace(/^{}$/, "")),
    codes,
    hintMs: retryAfterMs(headers, now) ?? waitMs(/"retryDelay":"(.+?)"/.exec(codes)?.[1], now),
    resetMs: spent.length > 0
      ? Math.max(...spent.map(({ ms }) => ms))
      : waitMs(/"X-RateLimit-Reset":"?(\d+)/i.exec(codes)?.[1], now),
    dailyResetMs: spent
      .find(({ unit, ms }) => unit.startsWith("requests") && ms > LONGEST_RATE_WINDOW_MS)?.ms,
  };
}

function untilPacificMidnight(now: number): number {
  const [hours = 0, minutes = 0, seconds = 0] = new Date(now)
    .toLocaleTimeString("en-GB", { timeZone: "America/Los_Angeles" }).split(":").map(Number);
  return DAY - (hours * HOUR + minutes * MINUTE + seconds * SECOND);
}

/** What a provider's error means. The message is not scrubbed yet. */
export function classify(reply: ErrorReply, now: number): Failure {
  const signals = signalsOf(reply, now);
  const { status, message, codes, hintMs, resetMs, dailyResetMs } = signals;
  let kind = classOf(signals);
  // Servers that wrap errors in a 200 give this type to their own faults too.
  if (kind === "refused" && reply.status < 300) kind = "unfit-request";
  let wait = hintMs;
  if (kind === "rate-limit" || kind === "daily-quota") wait ??= resetMs;
  if (kind === "daily-quota" && dailyResetMs) wait = Math.max(wait ?? 0, dailyResetMs);
  // Gemini's short `retryDelay` misleads here: its daily quotas reset at midnight Pacific.
  if (kind === "daily-quota" && codes.includes("PerDay")) wait = untilPacificMidnight(now);
  const lead = reply.status < 300 ? "Error in the reply" : `HTTP ${reply.status}`;
  const wrongPath = reply.status === 404 && !/model/i.test(message + codes);
  const advice = wrongPath ? " (check baseUrl, which includes the version, such as /v1)" : "";
  return {
    class: kind,
    message: (message === "" ? lead : `${lead}: ${message}`) + advice,
    status,
    retryAfterMs: wait,
    final: header(reply.headers, "x-should-retry")?.toLowerCase() === "false",
  };
}
