import type { Secrets } from "../core/mod.ts";
import { amount, header, readQuota } from "./rate_limits.ts";
import type { Reply } from "./reply.ts";
import type { Call, CallResult, Failure } from "./types.ts";

const LONGEST_MESSAGE = 300;

function scrub(text: string, secrets: Secrets): string {
  // OpenAI quotes both ends of a refused key, with stars between.
  return secrets.scrub(text).replace(/(?<![\w*-])[\w-]*\*{4,}[\w-]*/g, "[secret]");
}

function scrubBody(body: unknown, secrets: Secrets): unknown {
  try {
    return JSON.parse(
      JSON.stringify(body),
      (_, value) => typeof value === "string" ? scrub(value, secrets) : value,
    );
  } catch {
    // There is none, or it is nested too deeply.
    return undefined;
  }
}

/** Scrubs before it shortens, so that no half of a secret is left behind. */
function present(failure: Failure, secrets: Secrets): Failure {
  const whole = scrub(failure.message, secrets).replace(/[\s\p{Cc}]+/gu, " ").trim();
  const message = whole.length > LONGEST_MESSAGE
    ? `${whole.slice(0, LONGEST_MESSAGE).toWellFormed()}…`
    : whole;
  if (failure.body === undefined) return { ...failure, message };
  return { ...failure, message, body: scrubBody(failure.body, secrets) };
}

function addGatewayReport(result: CallResult, reply: Reply, secrets: Secrets): void {
  const { headers, metadata: { combo } } = reply;
  const provider = header(headers, "x-omniroute-provider");
  const model = header(headers, "x-omniroute-model");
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

function joinParts({ answer }: Reply, kind: "text" | "reasoning"): string {
  return answer.parts.reduce((text, part) => part.kind === kind ? text + part.text : text, "");
}

/** The result of a call that got no reply. `sent` says that it was written to a socket. */
export function reportNoReply(failure: Failure, sent: boolean, secrets: Secrets): CallResult {
  const shown = present(failure, secrets);
  return { failure: shown, parts: [], text: "", billable: sent, usage: {}, quota: [] };
}

export function reportReply(
  { provider, model }: Call,
  reply: Reply,
  failure: Failure | undefined,
  secrets: Secrets,
  now: number,
): CallResult {
  const { answer, meter, metadata: { model: named } } = reply;
  const result: CallResult = {
    failure: failure && present(failure, secrets),
    parts: answer.parts,
    text: joinParts(reply, "text"),
    finish: failure ? undefined : reply.finish,
    native: failure ? undefined : reply.native,
    billable: reply.billable,
    ended: reply.ended || reply.reportedError,
    usage: meter.usage,
    reportedCostUsd: meter.costUsd,
    responseModel: named === undefined || named === model.id ? named : secrets.scrub(named),
    quota: readQuota(reply.headers, now),
  };
  // Counts that are not the final ones are only a floor under the bill.
  if (!reply.ended || !meter.believable) {
    const { output = 0, ...usage } = meter.usage;
    result.usage = usage;
    const thoughts = joinParts(reply, "reasoning") + answer.discarded;
    result.uncounted = { leastOutput: output, thoughts };
  }
  if (provider.gateway) addGatewayReport(result, reply, secrets);
  return result;
}
