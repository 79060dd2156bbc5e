import type { FailureClass } from "./types.ts";

/** What can be read from an error, whatever its shape. */
export interface Signals {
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

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"), "i");
}

const NO_CREDIT_CODE = anyOf(
  "insufficient_quota",
  "credit_balance_exhausted",
  "spend_limit_(exceeded|reached)",
  "usage_limit_exceeded",
  "billing_hard_limit_reached",
);
const NO_CREDIT_TEXT = anyOf(
  "(your )?credit balance is too low",
  "(you have )?reached your specified (workspace )?API usage",
  "your prepayment credits are depleted",
  "your (project|billing account) has exceeded its (monthly )?spending cap",
);
const BAD_KEY_TEXT = anyOf("incorrect API key provided", "this organization has been disabled");
const NO_MODEL_CODE = /model_not_found|model_decommissioned|"invalid_model"/;
const NO_MODEL_TEXT = /^[\w./:-]+ is not a valid model ID$/;
/** The words that proxies and SDKs put before a provider's message. */
const WRAPPER_WORD = new RegExp(
  "(error|exception)$|^(\\d{3}|" +
    "anthropic|claude|litellm|api|upstream|provider|proxy|gateway|returned|from|with|" +
    "http|status|code|bad|request|failed|type|message|b)$",
  "i",
);
const OVERFLOW_TEXT = anyOf(
  "(prompt|input) is too long",
  "maximum (context|prompt) length",
  "exceeds? (the )?(available )?context (window|size|limit)",
  "exceeds the maximum number of tokens",
  "exceeded model token limit",
  "reduce the length of the messages",
);
/** A limit of this model or provider, which another may not have. */
const UNSUPPORTED_TEXT = anyOf(
  "unsupported",
  "(not|n't) support",
  "only supported",
  "is deprecated",
  "unrecognized request arg",
  "extra_forbidden",
  "cannot both be specified",
  "temperature: range",
  "maximum allowed number of output tokens",
  "supports at most",
);
const UNSUPPORTED_CODE = /unsupported_(parameter|value)|unknown_parameter|extra_forbidden/;

/** The provider itself must say it: a caller's words, quoted back, must not lock the key out. */
function says({ message }: Signals, words: RegExp): boolean {
  const at = message.search(words);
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
    (s) => s.status === 402 || NO_CREDIT_CODE.test(s.codes) || says(s, NO_CREDIT_TEXT),
  ],
  [
    "bad-key",
    (s) =>
      s.status === 401 || /API_KEY_INVALID|FAILED_PRECONDITION|invalid_api_key/.test(s.codes) ||
      (s.status === 403 && /leaked/i.test(s.message)) || says(s, BAD_KEY_TEXT),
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
      says(s, /output blocked by content filtering/i) ||
      (s.status === 403 && /moderation|flagged|guardrail/i.test(s.message + s.codes)),
  ],
  [
    "model-unavailable",
    (s) =>
      [403, 404].includes(s.status) || NO_MODEL_CODE.test(s.codes) || NO_MODEL_TEXT.test(s.message),
  ],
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
  ["refused", (s) => [400, 422].includes(s.status)],
];

export function classOf(signals: Signals): FailureClass {
  return RULES.find(([, holds]) => holds(signals))?.[0] ?? "broken";
}
