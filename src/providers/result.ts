import type { Secrets } from "../core/mod.ts";
import { amount, header, readQuota } from "./rate_limits.ts";
import { broken, type Reply } from "./reply.ts";
import type { CallResult, Failure, Provider } from "./types.ts";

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

function addGatewayReport(result: CallResult, { headers, reading }: Reply): void {
  const provider = header(headers, "x-omniroute-provider");
  const model = header(headers, "x-omniroute-model");
  const { combo } = reading;
  result.gateway = {
    ...(provider && { provider }),
    ...(model && { model }),
    ...(combo && { combo }),
  };
  const cost = amount(header(headers, "x-omniroute-response-cost"));
  // A stream's headers leave before its cost is known, so a zero there says nothing.
  const streamed = header(headers, "content-type")?.includes("event-stream");
  if (cost !== undefined && (cost > 0 || !streamed)) result.reportedCostUsd = cost;
}

export function resultOf(
  provider: Provider,
  { reply, failure, text, sent }: Outcome,
  secrets: Secrets,
  now: number,
): CallResult {
  const reading = reply?.reading;
  const truncated = reading?.ending === "length";
  if (text === "" && !truncated) failure ??= broken("The answer is empty");
  const usage = reading?.usage ?? {};
  if (reading && !reading.ending) {
    // Running totals of an answer that was cut are too low to bill by.
    delete usage.output;
    delete usage.reasoning;
  }
  const result: CallResult = {
    failure: failure && presentable(failure, secrets),
    text,
    truncated,
    billable: reply?.billable ?? sent,
    usage,
    reportedCostUsd: reading?.costUsd,
    responseModel: reading?.model,
    quota: reply ? readQuota(reply.headers, now) : [],
  };
  if (provider.gateway && reply) addGatewayReport(result, reply);
  return result;
}
