// What an error means. A meaning is a subject and what is said of it, within one clause, so that
// it is found in a code as well as in prose, and in wordings that nobody has listed.
import type { FailureClass } from "../types.ts";
import { type Cause, cutAtQuotation, type IsEcho } from "./cause.ts";

/** What can be read from an error, whatever its shape. */
export interface Signals {
  /** The status of the innermost cause. */
  status: number;
  cause: Cause;
  isEcho: IsEcho;
  isWebPage: boolean;
  /** Whether a header says when to retry. */
  hinted: boolean;
  /** Whether a limit on requests is used up, and its reset too far away for a rate limit. */
  spentForTheDay: boolean;
}

type Meaning = [subject: RegExp, predicate: RegExp];

const ANYTHING = /(?:)/;

const NO_CREDIT: Meaning[] = [
  [
    /\b(credit balance|credits?|balance|funds|payment|subscription|(spend(ing)?|billing|usage)( hard)? (limit|cap)s?|API usage)\b|余额|额度/i,
    /insufficient|too low|not enough|exhaust|deplet|used (up|all)|\bout of|\bno\b|n.t have|overdue|exceed|reach|expired|required|negative|不足|用尽/i,
  ],
  [
    /\b(arrear\w*|overdue)|\binsufficient (\w+ )?quota|exceeded current quota|\bbilling (error|not active)|欠费/i,
    ANYTHING,
  ],
  [/^key limit\b/i, /exceeded/i],
  [/(?<!(thinking|token|reasoning|flight) )\bbudget\b(?! tokens)/i, /exceeded|exhausted/i],
];
/** A rate limit's message may say these too, as advice on how to raise the limit. */
const MUST_PAY: Meaning[] = [
  [/\b(top up|recharge|add funds|unpaid)\b|充值/i, ANYTHING],
  [
    /\b(wallet|plan|package|trial|free tier|monthly quota)\b/i,
    /expired|ended|exhausted|empty|used up/i,
  ],
];
const BAD_KEY: Meaning[] = [
  [
    /\b(api ?key|(access|security|bearer) token|credentials?)\b/i,
    /invalid|incorrect|not valid|expired|revoked|leaked|disabled|not found/i,
  ],
  [/\b(organi[sz]ation|account)\b/i, /disabled|suspended|deactivated|banned/i],
  [/^(failed precondition|unauthenticated|authentication error)$/i, ANYTHING],
];
const NO_MODEL: Meaning[] = [[
  /\bmodel\b/i,
  /model not (found|exist|available)|model (id|identifier|name) is invalid|(invalid|unknown|no such|not a valid) model\b|does not exist|decommissioned|retired/i,
]];
const TOO_MUCH =
  /exceed|too (long|large|big|many)|(longer|greater|larger|more) than|maximum|range|reduce|overflow|(less|fewer) than|at most|must (be|have) <|\b(but|over|beyond)\b|超/i;
const OVERFLOW: Meaning[] = [
  [
    /context ?(length|window|size|limit|exceeded|overflow)|model len|max message tokens|上下文/i,
    TOO_MUCH,
  ],
  [/\bcontext\b/i, /overflow/i],
  [
    /\b(prompt|inputs?|request|conversation|messages|payload)\b|输入/i,
    /too (long|large|big)|过长|超长/i,
  ],
  [/\b(prompt|inputs?|messages|conversation|body)\b.*\b(length|tokens?|size|bytes)\b/i, TOO_MUCH],
  [
    /\b(length|size|number|tokens) (of|in) .*\b(prompt|input|messages|conversation|request)|token (limit|count)|many tokens/i,
    TOO_MUCH,
  ],
];
/** A complaint about the size of one of these is not about the window. */
const ONE_FIELD = /\b(image|tools?|function|schema|stop|string|array|name|id)\b/i;
const FILTERED: Meaning[] = [
  [
    /content (filter|policy|management|moderation)|data inspection|moderation|guardrail/i,
    /^content|block|flag|violat|trigger|fail|reject/i,
  ],
  [/(sensitive|inappropriate|unsafe|prohibited) content|content exists risk|敏感/i, ANYTHING],
  [/\bflagged\b/i, /\b(prompt|input|content|request)\b/i],
  [/\b(usage|safety) (guidelines?|polic(y|ies))/i, /violat/i],
];
const THROTTLED = /rate ?limit|too many requests|throttl|slow down|resource exhausted/i;
const OVERLOADED =
  /overload|(server|api|internal|timeout) error|^(unavailable|internal)$|(service|temporarily) unavailable|(at|over) capacity|timed out|deadline exceeded/i;
const SHORT_WINDOW = /\b(per|an?|each) (second|min|hour)|\b[RT]PM\b|(retry|again) (in|after) \d/i;
const PER_DAY = /per ?day|limit rpd|\bdaily\b/i;
const FEATURE = /\b(tool|image|file|parameter|response format|signature)s?\b|v1\/responses/i;

/** `insufficient_quota` and `InvalidApiKey` become words. */
export function spellOut(text: string): string {
  return text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
}

function splitClauses(prose: string): string[] {
  return spellOut(prose.replace(/https?:\S+/g, "")).split(/[.;,!](?:\s|$)|[\n，。]/);
}

function listClauses({ cause }: Signals): string[] {
  const prose = [...cause.messages, ...cause.remarks].flatMap(splitClauses);
  return [...cause.codes.map(({ text }) => spellOut(text)), ...prose];
}

function mentions(signals: Signals, pattern: RegExp): boolean {
  return listClauses(signals).some((clause) => pattern.test(clause));
}

/** Gives the subject, if the clause has one of these meanings. */
function match(clause: string, meanings: Meaning[]): string | undefined {
  const meaning = meanings.find(([subject, said]) => subject.test(clause) && said.test(clause));
  return meaning?.[0].exec(clause)?.[0];
}

/**
 * Whether the provider says it in its own voice. These meanings shut a key or a model off for
 * every caller, so words that one caller could have put in an error must never count.
 */
function asserts({ cause, status, isEcho }: Signals, meanings: Meaning[]): boolean {
  const holds = (clause: string, doubtful: boolean): boolean => {
    const subject = match(clause, meanings);
    // A rate limit is not about the request, so there a single word in common is chance.
    return subject !== undefined && !(doubtful && isEcho(status === 429 ? clause : subject));
  };
  if (cause.codes.some(({ text, embedded }) => holds(spellOut(text), embedded))) return true;
  return [...cause.messages, ...cause.remarks]
    .flatMap((prose) => splitClauses(cutAtQuotation(prose).replace(/(?<!\w)(["'`]).*?\1/g, "")))
    .some((clause) => holds(clause, true));
}

function lacksCredit(signals: Signals): boolean {
  if (mentions(signals, SHORT_WINDOW)) return false;
  const throttled = signals.cause.messages.some((prose) =>
    THROTTLED.test(prose) || PER_DAY.test(prose)
  );
  return asserts(signals, NO_CREDIT) || (!throttled && asserts(signals, MUST_PAY));
}

/** Where the size of something else may be meant, the error must name the context window. */
function overflows({ cause: { messages, codes }, status }: Signals): boolean {
  const sentences = messages.flatMap((prose) => prose.split(/\.\s/));
  return [...codes.map(({ text }) => text), ...sentences].map(spellOut).some((sentence) =>
    match(sentence, status > 500 || ONE_FIELD.test(sentence) ? OVERFLOW.slice(0, 2) : OVERFLOW)
  );
}

/** The first rule that holds decides. */
const RULES: [FailureClass, (signals: Signals) => boolean][] = [
  ["rate-limit", (s) => s.status === 402 && s.hinted],
  ["unfit-request", (s) => s.status === 402 && mentions(s, /fewer max tokens/i)],
  // Anthropic asks for payment in a 429, but only for long prompts: the key still serves the rest.
  ["unfit-request", (s) => s.status === 429 && mentions(s, /required for long context/i)],
  ["credit-gone", (s) => s.status === 402 || lacksCredit(s)],
  ["bad-key", (s) => s.status === 401 || (s.status !== 429 && asserts(s, BAD_KEY))],
  [
    "unfit-request",
    (s) => [413, 429].includes(s.status) && mentions(s, /request too large.*per min/i),
  ],
  ["daily-quota", (s) => s.status === 429 && (s.spentForTheDay || mentions(s, PER_DAY))],
  ["rate-limit", (s) => s.status === 429 || asserts(s, [[THROTTLED, ANYTHING]])],
  ["context-overflow", (s) => s.status === 413 || overflows(s)],
  ["content-filter", (s) => s.status < 500 && asserts(s, FILTERED)],
  // MiniMax gives its filter's verdict the status 500.
  ["content-filter", (s) => asserts(s, [[/\b(in|out)put new sensitive/i, ANYTHING]])],
  ["model-unavailable", (s) => asserts(s, NO_MODEL)],
  // A firewall's page, or a missing feature, is about this request and not about the model.
  ["refused", (s) => (s.status === 403 && s.isWebPage) || (s.status < 405 && mentions(s, FEATURE))],
  ["model-unavailable", (s) => [403, 404, 410].includes(s.status)],
  ["broken", (s) => s.status >= 500 || [408, 409, 498, 499].includes(s.status)],
  ["broken", (s) => asserts(s, [[s.status < 300 ? OVERLOADED : /overloaded/i, ANYTHING]])],
];

export function findClass(signals: Signals): FailureClass {
  return RULES.find(([, holds]) => holds(signals))?.[0] ?? "refused";
}
