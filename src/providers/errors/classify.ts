import { DAY, HOUR, MINUTE, once, SECOND } from "../../core/mod.ts";
import type { Prompt } from "../prompt.ts";
import { header, readQuota, type ReplyHeaders, retryAfterMs, waitMs } from "../rate_limits.ts";
import type { Call, Failure } from "../types.ts";
import { type Cause, type IsEcho, readCause } from "./cause.ts";
import { findLesson, findWindow } from "./lessons.ts";
import { findClass } from "./rules.ts";

/** An error as a provider sent it: a reply that is not 2xx, or an error object under a 200. */
export interface ErrorReply {
  status: number;
  headers: ReplyHeaders;
  /** Parsed JSON, or the text when it is not JSON. */
  body: unknown;
}

/** The status that goes with a code. */
const STATUS_BY_CODE: [RegExp, number][] = [
  [/authentication_error|invalid_api_key|UNAUTHENTICATED/, 401],
  [/billing_error/, 402],
  [/permission_error|PERMISSION_DENIED/, 403],
  [/^not_found/i, 404],
  [/request_too_large/, 413],
  [/rate_limit|slow_down|RESOURCE_EXHAUSTED/, 429],
  [/overloaded|^UNAVAILABLE/, 503],
];

const LONGEST_RATE_WINDOW_MS = 10 * MINUTE;
const WAIT_IN_PROSE =
  /(?:retry|again|wait|resets?|available|back)\D{0,24}?((?:\d+(?:\.\d+)? ?(?:ms|milli|[smh])[a-z]* ?){1,3})/i;

function normalize(text: string): string {
  return text.toLowerCase().replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, "");
}

/** The prompt is read only if an error gives reason to, and then once. */
function createEchoCheck(prompt: Prompt): IsEcho {
  const { messages, tools, toolChoice, stop, responseFormat, providerOptions, native } = prompt;
  const body = native && { ...native.body, model: undefined, headers: native.headers };
  const written = [messages, tools, toolChoice, stop, responseFormat, providerOptions, body];
  const request = once(() => normalize(JSON.stringify(written)));
  return (words) => request().includes(normalize(words));
}

/** A wrapper's status says little: the cause inside it has its own. */
function findStatus(outer: number, cause: Cause, isEcho: IsEcho): number {
  if (outer >= 300 && outer < 500 && outer !== 400 && outer !== 424) return outer;
  const named = cause.codes.findLast(({ text, embedded }) =>
    STATUS_BY_CODE.some(([pattern]) => pattern.test(text)) && !(embedded && isEcho(text))
  );
  const stated = cause.statuses.findLast(({ text, embedded }) =>
    Number(text) !== outer && !(embedded && isEcho(text))
  );
  if (stated) return Number(stated.text);
  return STATUS_BY_CODE.find(([pattern]) => pattern.test(named?.text ?? ""))?.[1] ?? outer;
}

/** The wait that the body gives, in a field or in words such as "retry in 1m 30s". */
function findWait({ waits, messages, remarks }: Cause, now: number): number | undefined {
  const [field, value] = [...waits].find(([field]) => field.startsWith("retry")) ?? [];
  if (field) return waitMs(field.endsWith("ms") ? `${value}ms` : value, now);
  const words = WAIT_IN_PROSE.exec([...messages, ...remarks].join(" "))?.[1]?.toLowerCase();
  return waitMs(words?.replace(/milli[a-z]*/, "ms").replace(/ ?(ms|[smh])[a-z]* ?/g, "$1"), now);
}

function untilPacificMidnight(now: number): number {
  const [hours = 0, minutes = 0, seconds = 0] = new Date(now)
    .toLocaleTimeString("en-GB", { timeZone: "America/Los_Angeles" }).split(":").map(Number);
  return DAY - (hours * HOUR + minutes * MINUTE + seconds * SECOND);
}

function describe(status: number, { messages, remarks, codes, params }: Cause): string {
  const said = messages.length > 0 ? messages : [...codes.map(({ text }) => text), ...remarks];
  const lead = status < 300 ? "Error in the reply" : `HTTP ${status}`;
  const text = [lead, ...new Set(said.map((text) => text.replace(/[\s:-]+$/, "")))].join(": ");
  const field = params.join(".");
  const wrongPath = status === 404 && !/model/i.test(text + JSON.stringify(codes));
  if (wrongPath) return `${text} (check baseUrl, which includes the version, such as /v1)`;
  return text.includes(field) ? text : `${text} (${field})`;
}

/** What a provider's error means. Its message and body are not scrubbed yet. */
export function classify(reply: ErrorReply, call: Call, now: number): Failure {
  const { headers, body } = reply;
  const isEcho = createEchoCheck(call.prompt);
  const cause = readCause(body, isEcho);
  const status = findStatus(reply.status, cause, isEcho);
  const hintMs = retryAfterMs(headers, now);
  const resets = readQuota(headers, now).flatMap(({ unit, remaining, resetAt }) =>
    remaining === 0 && resetAt ? [{ unit, ms: resetAt - now }] : []
  );
  const dailyMs = resets
    .find(({ unit, ms }) => unit.startsWith("requests") && ms > LONGEST_RATE_WINDOW_MS)?.ms;
  let kind = findClass({
    status,
    cause,
    isEcho,
    isWebPage: typeof body === "string" && /^\s*</.test(body),
    hinted: hintMs !== undefined,
    spentForTheDay: dailyMs !== undefined,
  });
  const learned = kind === "refused" || (kind === "context-overflow" && status !== 413)
    ? findLesson(cause, call)
    : undefined;
  if (learned) kind = "unfit-request";

  let wait = hintMs;
  if (kind === "rate-limit" || kind === "daily-quota") {
    wait ??= findWait(cause, now) ??
      (resets.length > 0
        ? Math.max(...resets.map(({ ms }) => ms))
        : waitMs(cause.waits.get("x-ratelimit-reset"), now));
  }
  if (kind === "daily-quota") {
    if (dailyMs) wait = Math.max(wait ?? 0, dailyMs);
    // Gemini's short `retryDelay` misleads here: its daily quotas reset at midnight Pacific.
    if (cause.codes.some(({ text }) => text.includes("PerDay"))) wait = untilPacificMidnight(now);
  }
  return {
    class: kind,
    message: describe(reply.status, cause),
    status,
    retryAfterMs: wait,
    final: header(headers, "x-should-retry")?.toLowerCase() === "false",
    learned: kind === "context-overflow" ? findWindow(cause, call) : learned,
    body,
  };
}
