import { DAY, HOUR, MINUTE, SECOND } from "../core/mod.ts";
import { tokens, word } from "./protocols/mod.ts";
import { header, readQuota, type ReplyHeaders, retryAfterMs, waitMs } from "./rate_limits.ts";
import type { Failure, FailureClass } from "./types.ts";

/** An error as a provider sent it: a reply that is not 2xx, or an error object under a 200. */
export interface ErrorReply {
  status: number;
  headers: ReplyHeaders;
  /** Parsed JSON, or the text when it is not JSON. */
  body: unknown;
}

interface Signals {
  status: number;
  message: string;
  /** The error's JSON without its message, which may quote the caller's own words. */
  codes: string;
  hintMs: number | undefined;
  /** How long until every limit that is used up has reset. */
  resetMs: number | undefined;
  /** The same, for a limit on requests whose reset is too far away for a rate limit. */
  dailyResetMs: number | undefined;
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

const NO_CREDIT_CODE =
  /insufficient_quota|credit_balance_exhausted|spend_limit_(exceeded|reached)|usage_limit_exceeded/;
const NO_CREDIT_TEXT =
  /(your )?credit balance is too low|(you have )?reached your specified (workspace )?API usage/i;
/** The words that proxies and SDKs put before a provider's message. */
const WRAPPER_WORD = new RegExp(
  "(error|exception)$|^(\\d{3}|" +
    "anthropic|claude|litellm|api|upstream|provider|proxy|gateway|returned|from|with|" +
    "http|status|code|bad|request|failed|type|message|b)$",
  "i",
);
const OVERFLOW_TEXT = new RegExp(
  [
    "(prompt|input) is too long",
    "maximum (context|prompt) length",
    "exceeds? the (available )?context (window|size)",
    "exceeds the maximum number of tokens",
    "reduce the length of the messages",
  ].join("|"),
  "i",
);
const UNSUPPORTED_TEXT =
  /unsupported|(not|n't) support|only supported|is deprecated|unrecognized request arg|extra_forbidden/i;
const UNSUPPORTED_CODE = /unsupported_(parameter|value)|unknown_parameter|extra_forbidden/;
const LONGEST_RATE_WINDOW_MS = 10 * MINUTE;

/** The provider itself must say it: a caller's words, quoted back, must not lock the key out. */
function saysNoCredit(message: string): boolean {
  const at = message.search(NO_CREDIT_TEXT);
  if (at < 0) return false;
  const before = message.slice(0, at).replace(/["']message["']: ?["']$/, "");
  return !/["'`]\s*$/.test(before) &&
    (before.match(/\w+/g) ?? []).every((part) => WRAPPER_WORD.test(part));
}

/** The first rule that holds decides. */
const RULES: [FailureClass, (signals: Signals) => boolean][] = [
  ["rate-limit", (s) => s.status === 402 && s.hintMs !== undefined],
  ["unfit-request", (s) => s.status === 402 && /fewer max_tokens/i.test(s.message)],
  [
    "credit-gone",
    (s) => s.status === 402 || NO_CREDIT_CODE.test(s.codes) || saysNoCredit(s.message),
  ],
  [
    "bad-key",
    (s) =>
      s.status === 401 || /API_KEY_INVALID|FAILED_PRECONDITION|invalid_api_key/.test(s.codes) ||
      (s.status === 403 && /leaked/i.test(s.message)),
  ],
  [
    "unfit-request",
    (s) => [413, 429].includes(s.status) && /request too large.*per min/i.test(s.message),
  ],
  [
    "context-overflow",
    (s) =>
      s.status === 413 || /context_length_exceeded|exceed_context_size_error/.test(s.codes) ||
      ([400, 422].includes(s.status) && OVERFLOW_TEXT.test(s.message)),
  ],
  [
    "content-filter",
    (s) =>
      /"(content_filter|content_policy_violation)"/.test(s.codes) ||
      (s.status === 403 && /moderation|flagged|guardrail/i.test(s.message + s.codes)),
  ],
  ["model-unavailable", (s) => [403, 404].includes(s.status) || /model_not_found/.test(s.codes)],
  [
    "daily-quota",
    (s) =>
      s.status === 429 &&
      (s.dailyResetMs !== undefined || /PerDay|limit_rpd|per[ -]day/.test(s.message + s.codes)),
  ],
  ["rate-limit", (s) => s.status === 429],
  [
    "unfit-request",
    (s) =>
      [400, 422].includes(s.status) &&
      (UNSUPPORTED_TEXT.test(s.message) || UNSUPPORTED_CODE.test(s.codes)),
  ],
  ["callers-fault", (s) => [400, 422].includes(s.status)],
];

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
  let kind = RULES.find(([, holds]) => holds(signals))?.[0] ?? "broken";
  // Servers that wrap errors in a 200 give this type to their own faults too.
  if (kind === "callers-fault" && reply.status < 300) kind = "unfit-request";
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
