import { estimateCost, measurePrompt, toUsd } from "../../accounting/mod.ts";
import type { Clock, MemoryPool } from "../../core/mod.ts";
import type { Pool } from "../choosing/mod.ts";
import type { Target } from "../health/mod.ts";
import type { Outcome, RouteContext, RouteRequest } from "../types.ts";

/** What the last stage is assumed to read of each earlier one, and to write, at least and at ease. */
const LEAST_TOKENS = 256;
const AMPLE_TOKENS = 4_096;
/** A reservation bounds text by its bytes, which come to several for each token written. */
const BOUND_PER_TOKEN = 4;

/** Routes the stages of one request, and keeps each one's outcome. */
export interface Stages {
  readonly clock: Clock;
  readonly memory: MemoryPool;
  allows(target: Target): boolean;
  /** Whether it seems to hang, and is not due for a probe. */
  avoids(target: Target): boolean;
  route(pool: Pool, request: RouteRequest, context: RouteContext): Promise<Outcome>;
}

/** What the stages before the last may use. */
export interface EarlyBudget {
  usd: number;
  /** For each answer that the last stage must pay to read. */
  maxOutputTokens: number | undefined;
}

/** Keeps enough of the budget back for the last stage to read `inputs` answers and write its own. */
export async function planBudget(
  last: Pool,
  inputs: number,
  request: RouteRequest,
  { account }: RouteContext,
): Promise<EarlyBudget> {
  const left = await account.leftUsd();
  if (left === Infinity) return { usd: left, maxOutputTokens: undefined };
  const messages = [...request.history ?? [], ...request.messages];
  const prompt = measurePrompt({ ...request, messages }).maxTokens() + LEAST_TOKENS;
  for (const { target: { model } } of last.members) {
    const price = (read: number, written: number): number =>
      toUsd(estimateCost(model, prompt + inputs * read * BOUND_PER_TOKEN, written) ?? Infinity);
    const least = price(LEAST_TOKENS, LEAST_TOKENS);
    if (least > left) continue;
    const ample = price(AMPLE_TOKENS, request.maxOutputTokens ?? AMPLE_TOKENS);
    const kept = Math.max(least, Math.min(ample, left / 2));
    // Half of what is beyond the least goes to reading, and half to the answer.
    const perToken = price(LEAST_TOKENS + 1, LEAST_TOKENS) - least;
    const readable = LEAST_TOKENS + Math.floor((kept - least) / 2 / perToken);
    return { usd: left - kept, maxOutputTokens: kept < ample ? readable : undefined };
  }
  return { usd: left / 2, maxOutputTokens: LEAST_TOKENS };
}

/** The request for a stage whose answer only another model reads. */
export function asDraft(request: RouteRequest, { maxOutputTokens }: EarlyBudget): RouteRequest {
  const { messages, history, model, combo, role, temperature, topP, seed } = request;
  const { reasoningEffort, providerOptions, conversationId } = request;
  const options = { temperature, topP, seed, reasoningEffort, providerOptions, maxOutputTokens };
  return { messages, history, model, combo, role, conversationId, ...options };
}

/** A context that shows the caller nothing, and may spend at most `usd`. */
export function backstage(context: RouteContext, usd: number): RouteContext {
  const account = usd === Infinity ? context.account : context.account.limitedTo(Math.max(usd, 0));
  return { ...context, account, sink: undefined, draft: true };
}

/** Whether the request carries the results of calls that the last stage made. */
export function isInToolLoop({ messages }: RouteRequest): boolean {
  return messages.at(-1)?.parts.some(({ kind }) => kind === "tool-result") ?? false;
}
