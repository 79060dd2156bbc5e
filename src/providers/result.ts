import { type Secrets, textPart } from "../core/mod.ts";
import type { Reading } from "./protocols/mod.ts";
import { amount, header, readQuota } from "./rate_limits.ts";
import { broken, type Reply } from "./reply.ts";
import type { Call, CallResult, Failure } from "./types.ts";

const LONGEST_MESSAGE = 300;

export interface Outcome {
  reply: Reply | undefined;
  failure: Failure | undefined;
  text: string;
  /** Whether the request was written to a socket. */
  sent: boolean;
}

/** Scrubs before it shortens, so that no half of a secret is left behind. */
function presentable(failure: Failure, secrets: Secrets): Failure {
  const message = secrets.scrub(failure.message)
    // OpenAI quotes both ends of a refused key, with stars between.
    .replace(/(?<![\w*-])[\w-]*\*{4,}[\w-]*/g, "[secret]")
    .replace(/[\s\p{Cc}]+/gu, " ").trim();
  const shown = message.length > LONGEST_MESSAGE
    ? `${message.slice(0, LONGEST_MESSAGE).toWellFormed()}…`
    : message;
  return { ...failure, message: shown };
}

function addGatewayReport(result: CallResult, { headers, reading }: Reply, secrets: Secrets): void {
  const provider = header(headers, "x-omniroute-provider");
  const model = header(headers, "x-omniroute-model");
  const { combo } = reading;
  result.gateway = {
    ...(provider && { provider: secrets.scrub(provider) }),
    ...(model && { model: secrets.scrub(model) }),
    ...(combo && { combo: secrets.scrub(combo) }),
  };
  const cost = amount(header(headers, "x-omniroute-response-cost"));
  // A stream's headers leave before its cost is known, so a zero there says nothing.
  const streamed = header(headers, "content-type")?.includes("event-stream");
  if (cost !== undefined && (cost > 0 || !streamed)) result.reportedCostUsd = cost;
}

/** Counts that are not the final ones are only a floor under the bill. */
function addUncounted(result: CallResult, reading: Reading): void {
  const { output, ...usage } = reading.usage;
  result.usage = usage;
  result.uncounted = { leastOutput: output ?? 0, thoughts: reading.thoughts };
  if ((reading.countedAt ?? Infinity) < reading.progress) result.reportedCostUsd = undefined;
}

export function resultOf(
  { provider, model }: Call,
  { reply, failure, text, sent }: Outcome,
  secrets: Secrets,
  now: number,
): CallResult {
  const reading = reply?.reading;
  const truncated = reading?.ending === "length";
  if (text === "" && !truncated) failure ??= broken("The answer is empty");
  const named = reading?.model;
  const result: CallResult = {
    failure: failure && presentable(failure, secrets),
    parts: text === "" ? [] : [textPart(text)],
    text,
    finish: failure ? undefined : truncated ? "length" : "stop",
    billable: reply?.billable ?? sent,
    usage: reading?.usage ?? {},
    reportedCostUsd: reading?.costUsd,
    responseModel: named === undefined || named === model.id ? named : secrets.scrub(named),
    quota: reply ? readQuota(reply.headers, now) : [],
  };
  if (reading && (!reading.ending || reading.countedAt !== reading.progress)) {
    addUncounted(result, reading);
  }
  if (provider.gateway && reply) addGatewayReport(result, reply, secrets);
  return result;
}
