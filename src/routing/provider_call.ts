// One call to a provider: its reservation, the call itself, its bill and what health learns.
import type { Account, BudgetRefusal, Reservation } from "../accounting/mod.ts";
import type { Config } from "../config/mod.ts";
import { type Clock, type Message, SECOND } from "../core/mod.ts";
import type { AnswerEvent, Call, CallResult, Failure, ProviderClient } from "../providers/mod.ts";
import type { Attempt, EndedAttempt } from "./attempt.ts";
import { type Affinity, type Choice, type Conversation, roomInWindow } from "./choosing/mod.ts";
import type { CallInFlight, Health } from "./health/mod.ts";
import type { RouteRequest } from "./types.ts";

/** A target is taken to be quick once this many calls have ended, each within `QUICK_CALL_MS`. */
const CALLS_TO_KNOW = 3;
const QUICK_CALL_MS = 15 * SECOND;
const LONG_EFFORTS = ["high", "xhigh", "max"];

const NEVER_CALLED: CallResult = {
  failure: { class: "aborted", message: "The call was not made" },
  parts: [],
  text: "",
  billable: false,
  usage: {},
  quota: [],
};

const UNRECORDED: Failure = {
  class: "broken",
  message: "Broken off, since the store could not record what the call may cost",
};

/** What every call of one request shares. */
export interface CallContext {
  request: RouteRequest;
  conversation: Conversation;
  affinity: Affinity;
  account: Account;
  health: Health;
  client: ProviderClient;
  clock: Clock;
  config: Config;
}

/** Hears how the calls go. */
export interface CallListener {
  /** Whether the caller reads the answer as it comes. */
  streaming: boolean;
  onSent(attempt: Attempt): void;
  onEvents(attempt: Attempt, events: readonly AnswerEvent[]): void;
}

/** Makes the attempt's call and pays for it. Resolves with nothing if it was called off unsent. */
export async function callProvider(
  attempt: Attempt,
  context: CallContext,
  listener: CallListener,
): Promise<EndedAttempt | BudgetRefusal | undefined> {
  const { account, health, clock } = context;
  const { choice: { target, modelKey, plan }, controller: { signal } } = attempt;
  // Claimed before the store is awaited, so that requests arriving together see each other.
  const inFlight = health.begin(target, modelKey, clock.now());
  try {
    const streamed = listener.streaming || isWorthWatching(attempt.choice, context);
    const stops = target.host.provider.stopsOnDisconnect;
    const reservation = await account.reserve({ ...plan, streamed, stops }, signal);
    if ("refused" in reservation) return signal.aborted ? undefined : reservation;
    if (signal.aborted) return void reservation.settle(NEVER_CALLED);
    return await send(
      attempt,
      inFlight,
      reservation,
      streamed || reservation.mustStream,
      context,
      listener,
    );
  } finally {
    if (attempt.calledAt === undefined) health.withdraw(inFlight);
  }
}

async function send(
  attempt: Attempt,
  inFlight: CallInFlight,
  reservation: Reservation,
  streams: boolean,
  context: CallContext,
  listener: CallListener,
): Promise<EndedAttempt> {
  const { health, client, clock, config: { timeouts } } = context;
  const { choice } = attempt;
  let { limitedBy } = reservation;
  const call = buildCall(attempt, reservation, context);
  // Nobody is waiting for a first token, so a silent call gets a rival and not a deadline.
  if (!listener.streaming && !reservation.leavesNoRoom) {
    call.timeouts = { ...timeouts, firstTokenMs: timeouts.totalMs };
  }
  if (streams) {
    call.onEvents = (events, progressed): void => {
      if (progressed && attempt.firstTokenAt === undefined) {
        attempt.firstTokenAt = clock.now();
        health.heard(inFlight);
      }
      reservation.hear(events);
      listener.onEvents(attempt, events);
    };
  }
  const calledAt = attempt.calledAt = clock.now();
  health.sent(inFlight, calledAt);
  listener.onSent(attempt);
  const countTokens = context.account.caller.tokenRate?.count(choice.plan.prompt.estimatedTokens);
  reservation.overrun?.addEventListener("abort", () => attempt.controller.abort());
  let result = await client.call(call);

  const now = clock.now();
  const charge = reservation.settle(result);
  const durationMs = now - calledAt;
  const overdue = attempt.firstTokenAt === undefined && durationMs >= timeouts.firstTokenMs;
  const aborted = result.failure?.class === "aborted";
  if (aborted && overdue && attempt.overtaken) {
    const message = `No answer within ${timeouts.firstTokenMs} ms (timeouts.firstTokenMs)`;
    result = { ...result, failure: { class: "broken", message } };
  }
  // An answer that stopped well short of our cap met the provider's own limit.
  const farFromCap = (result.usage.output ?? Infinity) < (call.prompt.maxOutputTokens ?? 0) * 0.9;
  if (limitedBy === "share" && farFromCap) limitedBy = "request";
  const { failure } = result;
  if (streams && !failure && result.usage.output === undefined) choice.target.streamsUsage = false;
  const { input, cacheRead, cacheWrite, output } = charge.usage;
  const tokens = input + cacheRead + cacheWrite + output;
  countTokens?.(tokens);
  health.end(inFlight, {
    result,
    owner: result.billable || failure?.status ? call.owner : undefined,
    latencyMs: (attempt.firstTokenAt ?? now) - calledAt,
    durationMs,
    tokens,
    overtaken: attempt.overtaken,
    silent: failure !== undefined && attempt.firstTokenAt === undefined && (aborted || overdue),
  }, now);
  // Only now, so that the target's health does not suffer for it.
  if (aborted && reservation.overrun?.aborted) result = { ...result, failure: UNRECORDED };
  const lost = attempt.overtaken && (!failure || failure.class === "aborted");
  const outcome = lost ? "hedge-lost" : result.failure?.class ?? "success";
  const capWasLarge = reservation.capIsLarge && !choice.plan.largeCapRefused;
  return { choice, result, charge, limitedBy, capWasLarge, outcome, latencyMs: durationMs };
}

/**
 * Whether to stream a call that nobody reads as it comes. Only a stream tells a long answer from a
 * hang, but it costs several times the CPU. So it is done where the answer may be long, and where
 * there is another target to turn to.
 */
function isWorthWatching({ target, plan }: Choice, { request }: CallContext): boolean {
  const { record, streamsUsage, host: { provider } } = target;
  // A gateway tells its cost only in a whole reply. A native call is changed only for a reason.
  const native = request.native?.protocol === (plan.model.protocol ?? provider.protocol);
  if (!plan.hasFallback || !streamsUsage || provider.gateway) return false;
  return (!native && record.calls - record.inFlight < CALLS_TO_KNOW) ||
    record.longestCallMs > QUICK_CALL_MS ||
    LONG_EFFORTS.includes(request.reasoningEffort ?? "");
}

function buildCall(
  { choice, controller }: Attempt,
  reservation: Reservation,
  context: CallContext,
): Call {
  const { request, conversation, affinity, account, config } = context;
  const { target, modelKey, plan: { model, prompt: size }, excerpt } = choice;
  const cap = reservation.maxOutputTokens;
  const windowRoom = roomInWindow(model, size);
  const messages = conversation.messagesFor(model, excerpt);
  const cacheSystem = affinity.sharesSystem && !affinity.willContinue;
  return {
    provider: target.host.provider,
    connection: modelKey.key.connection,
    model,
    prompt: {
      ...request,
      messages: cacheSystem ? markSystemPrompt(messages) : messages,
      maxOutputTokens: cap && Math.min(cap, windowRoom),
    },
    owner: account.caller.owner,
    conversationKey: () => affinity.key.toString(16).padStart(8, "0"),
    cachePrompt: affinity.willContinue,
    windowRoom,
    timeouts: config.timeouts,
    signal: controller.signal,
  };
}

/** For one-turn requests that share a system prompt. A caller's own marks win. */
function markSystemPrompt(messages: readonly Message[]): readonly Message[] {
  const [first] = messages;
  const last = first?.parts.at(-1);
  const marked = messages.some(({ parts }) => parts.some(({ cache }) => cache));
  if (first?.role !== "system" || !last || marked) return messages;
  return messages.with(0, { ...first, parts: first.parts.with(-1, { ...last, cache: {} }) });
}
