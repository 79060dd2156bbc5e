import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Message, Part, ResponseFormat, Tool } from "../../../schemas/turn.ts";
import {
  AgentError,
  describeError,
  describeIssues,
  isToolCall,
  type Runtime,
  SetupError,
} from "../../core/mod.ts";
import { joinHistory, splitHistory } from "../choosing/mod.ts";
import { replayParts } from "../replay.ts";
import type { AnswerSink, Ending, Outcome, RouteContext, RouteRequest } from "../types.ts";
import type { HookContext, HookRequest, Hooks } from "./types.ts";

const HOOK_NAMES: readonly string[] = ["before", "after"];

/** The failures whose message may quote what a model wrote. */
const QUOTING = /^(invalid-answer|content-filter|unfit-request)\b/;
const WITHHELD = "The details are withheld, as they may quote the answer";

const Refusal = z.object({ refuse: z.string().min(1) });
const ChangedRequest = z.looseObject({
  messages: z.array(Message).min(1),
  tools: z.array(Tool).optional(),
  responseFormat: ResponseFormat.optional(),
});
const ChangedAnswer = z.object({ parts: z.array(Part) });

/** The hooks, if there is any. A misspelt one is refused, since it would guard nothing. */
export function checkHooks(hooks: Hooks | undefined): Hooks | undefined {
  if (hooks === undefined) return undefined;
  const given = [hooks?.before, hooks?.after].filter((hook) => hook !== undefined);
  const named = hooks?.constructor === Object
    ? Object.keys(hooks).every((name) => HOOK_NAMES.includes(name))
    : given.length > 0;
  if (named && given.every((hook) => typeof hook === "function")) {
    return given.length > 0 ? hooks : undefined;
  }
  throw new SetupError("hooks: expected an object with a function `before`, `after` or both");
}

export interface HookedCallOptions {
  hooks: Hooks;
  runtime: Runtime;
  timeoutMs: number;
  context: RouteContext;
}

/** Runs the embedder's hooks round one request to one pool. */
export class HookedCall {
  /** For the attempt loop. An answer that a hook is yet to see goes to nobody. */
  readonly sink: AnswerSink | undefined;
  /** Set when the request must go no further. */
  ending: Ending | undefined;
  readonly #options: HookedCallOptions;
  readonly #context: HookContext;

  constructor(options: HookedCallOptions) {
    const { account: { caller, taskId }, signal, sink, via = "a2a", draft = false } =
      options.context;
    this.#options = options;
    this.#context = { caller, taskId, via, draft, signal };
    this.sink = options.hooks.after ? undefined : sink;
  }

  /** The request to route. The caller's own body stays behind, as it holds what no hook can read. */
  async before(given: RouteRequest): Promise<RouteRequest> {
    const { native, history, model, combo, role, conversationId, expectsFollowUp, ...prompt } =
      given;
    if (native?.untranslatable) {
      const message = `This server checks every call, and cannot check ${native.untranslatable}`;
      throw new AgentError("invalid-params", message);
    }
    const { hooks } = this.#options;
    const unchanged = { ...given, native: undefined };
    if (!hooks.before) return unchanged;
    const joined = joinHistory(prompt.messages, history);
    const copy: HookRequest = structuredClone({ ...prompt, messages: joined.messages });
    const changed = await this.#run("before", ChangedRequest, async () => {
      return await hooks.before?.(copy, this.#context) ?? copy;
    });
    if (!changed) return unchanged;
    const unsign = createUnsigner(joined.messages.flatMap(({ parts }) => parts));
    const messages = changed.messages
      .map((message) => ({ ...message, parts: message.parts.map(unsign) }));
    const destination = { model, combo, role, conversationId, expectsFollowUp };
    return { ...changed, ...splitHistory(messages, joined), ...destination, native: undefined };
  }

  /** The ending to report. A caller who streams gets the answer now, in one piece. */
  async after(ending: Ending): Promise<Ending> {
    const { hooks, context: { sink } } = this.#options;
    if (!hooks.after || ending.kind !== "answered") return ending;
    const { parts: given, provider, model, finish: givenFinish } = ending.answer;
    const copy = { parts: structuredClone(given), provider, model, finish: givenFinish };
    const changed = await this.#run("after", ChangedAnswer, async () => {
      return await hooks.after?.(copy, this.#context) ?? copy;
    });
    if (!changed) return this.ending ?? { kind: "cancelled" };
    const parts = changed.parts.map(createUnsigner(given));
    const text = parts.map((part) => part.kind === "text" ? part.text : "").join("");
    const whole = parts.some(isToolCall) ? "tool-calls" : "stop";
    const finish = givenFinish === "length" ? givenFinish : whole;
    const answer = { ...ending.answer, parts, text, finish } as const;
    const events = replayParts(parts);
    if (events.length > 0) sink?.emit(events, answer);
    return { kind: "answered", answer };
  }

  /** An answer that failed never reached `after`, so no word of it may reach the caller. */
  withholdQuotes(outcome: Outcome): Outcome {
    if (!this.#options.hooks.after || outcome.failures.length === 0) return outcome;
    const failures = outcome.failures.map(({ failure, ...attempt }) => {
      const message = QUOTING.test(failure.class) ? WITHHELD : failure.message;
      // Some providers put the whole faulty answer in their error's body.
      return { ...attempt, failure: { ...failure, message, body: undefined } };
    });
    const trace = outcome.trace.map((event) => {
      const [failureClass] = QUOTING.exec(event.reason) ?? [];
      return failureClass ? { ...event, reason: `${failureClass}: ${WITHHELD}` } : event;
    });
    return { ...outcome, failures, trace };
  }

  /** What the hook gave, or nothing once `ending` is set. Any doubt fails the request. */
  async #run<Value>(
    name: keyof Hooks,
    schema: z.ZodType<Value>,
    hook: () => Promise<object>,
  ): Promise<Value | undefined> {
    const { taskId, signal } = this.#context;
    try {
      const result = await this.#withinLimits(hook);
      const refuses = typeof result === "object" && "refuse" in result;
      if (!refuses) return schema.parse(result);
      this.ending = { kind: "blocked", reason: Refusal.parse(result).refuse };
    } catch (error) {
      if (signal.aborted) return void (this.ending = { kind: "cancelled" });
      if (error instanceof AgentError) throw error;
      const fault = error instanceof z.ZodError ? describeIssues(error) : describeError(error);
      this.#options.runtime.log.error("a hook failed", { taskId, hook: name, error: fault });
      // Its own words may quote what it was there to hide.
      throw new AgentError("internal", `The server's "${name}" hook failed. Its log says why.`);
    }
  }

  async #withinLimits(hook: () => Promise<object>): Promise<object> {
    const { runtime: { clock }, timeoutMs, context: { signal } } = this.#options;
    signal.throwIfAborted();
    const { promise: givenUp, reject } = Promise.withResolvers<never>();
    const stopTimer = clock.after(timeoutMs, () => reject(new Error("It passed timeouts.totalMs")));
    signal.addEventListener("abort", reject);
    try {
      return await Promise.race([hook(), givenUp]);
    } finally {
      stopTimer();
      signal.removeEventListener("abort", reject);
    }
  }
}

/** A part that a hook changed loses its signature, which no longer fits and may hold the old text. */
function createUnsigner(before: readonly Part[]): (part: Part) => Part {
  const identify = ({ signature }: Part): string => JSON.stringify(signature?.data);
  const signed = Map.groupBy(before.filter(({ signature }) => signature), identify);
  return (part) => {
    if (!part.signature) return part;
    const isSame = (old: Part): boolean => isDeepStrictEqual(old, part);
    return signed.get(identify(part))?.some(isSame) ? part : { ...part, signature: undefined };
  };
}
