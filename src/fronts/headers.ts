// The headers that all fronts read and write. The `x-omniroute-` names are OmniRoute's.
import type { Outcome, Source } from "../routing/mod.ts";
import { findIntendedKey } from "../skills/mod.ts";
import { FrontError } from "./errors.ts";
import { asObject } from "./json.ts";

const BUDGET = "x-omniroute-budget";
const OUR_PREFIX = /^(x-)?(omniroute-)?/;
const BUDGET_KEY: ReadonlySet<string> = new Set(["budget"]);
const DECIMAL = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const COST_DECIMALS = 10;

/** What a browser must be told that its pages may read. */
export const REPLY_HEADERS: readonly string[] = [
  "x-omniroute-provider",
  "x-omniroute-model",
  "x-omniroute-response-cost",
  "x-omniroute-fallback-attempts",
  "x-omniroute-latency-ms",
  "x-omniroute-omitted-tools",
  "x-request-id",
  "request-id",
  "x-should-retry",
];

/** How OmniRoute's clients, opencode, Claude Code and Codex name a conversation. */
const SESSION_HEADERS = [
  "x-omniroute-session-id",
  "x-session-affinity",
  "x-session-id",
  "x-claude-code-session-id",
  "session-id",
  "session_id",
];

/** A budget that cannot be read is refused, since to ignore it would be to spend without one. */
export function readBudget(headers: Headers, body: unknown): number | undefined {
  const param = findMisplacedBudget(headers, body);
  if (param) {
    throw new FrontError(400, `${param} would be ignored. Send it as the header ${BUDGET}.`, {
      param,
    });
  }
  const given = headers.get(BUDGET);
  if (given === null) return undefined;
  if (DECIMAL.test(given) && Number.isFinite(Number(given))) return Number(given);
  throw new FrontError(400, `${BUDGET}: expected US dollars as a number, such as 0.05`, {
    param: BUDGET,
  });
}

function findMisplacedBudget(headers: Headers, body: unknown): string | undefined {
  const meansBudget = (name: string): boolean => findIntendedKey(name, 0, BUDGET_KEY) !== undefined;
  for (const name of headers.keys()) {
    if (name === BUDGET || !name.includes("omniroute-")) continue;
    if (meansBudget(name.replace(OUR_PREFIX, ""))) return name;
  }
  const fields = asObject(body);
  // The vendors' `metadata` holds the caller's own strings, so only a number there is meant for us.
  if (typeof asObject(fields.metadata).budget === "number") return "metadata.budget";
  return Object.keys(fields).find((name) => fields[name] !== null && meansBudget(name));
}

export function readSessionId(headers: Headers): string | undefined {
  for (const name of SESSION_HEADERS) {
    const id = headers.get(name);
    if (id) return id;
  }
}

export function describeSource(
  { provider, model, failedAttempts }: Source,
): Record<string, string> {
  return {
    "x-omniroute-provider": encodeHeaderValue(provider),
    "x-omniroute-model": encodeHeaderValue(model),
    "x-omniroute-fallback-attempts": String(failedAttempts),
  };
}

/** A cost that is unknown has no header. */
export function describeOutcome(
  { ending, failures, latencyMs }: Outcome,
  cost: number | null,
): Record<string, string> {
  const headers = ending.kind === "answered"
    ? describeSource(ending.answer)
    : { "x-omniroute-fallback-attempts": String(failures.length) };
  headers["x-omniroute-latency-ms"] = String(Math.round(latencyMs));
  if (cost !== null) headers["x-omniroute-response-cost"] = cost.toFixed(COST_DECIMALS);
  return headers;
}

function encodeHeaderValue(text: string): string {
  return text.toWellFormed().replaceAll(/[^ -~]+/g, encodeURIComponent);
}
