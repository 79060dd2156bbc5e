import type { BudgetRefusal } from "../accounting/mod.ts";
import { sleep } from "../core/mod.ts";
import type { AnswerEvent, Failure } from "../providers/mod.ts";
import type { AnswerChecker } from "./answer_check/mod.ts";
import { Attempt, type EndedAttempt } from "./attempt.ts";
import type { Choice, Chooser } from "./choosing/mod.ts";
import { buildAnswer, describeSource } from "./outcome.ts";
import { type CallContext, type CallListener, callProvider } from "./provider_call.ts";
import { replayParts } from "./replay.ts";
import type { Trace } from "./trace.ts";
import type { AnswerSink, Ending } from "./types.ts";

export interface AttemptLoopOptions extends CallContext {
  maxAttempts: number;
  signal: AbortSignal;
  sink: AnswerSink | undefined;
  chooser: Chooser;
  checker: AnswerChecker;
  trace: Trace;
}

/** Calls one request's targets until one answers or none is left. */
export class AttemptLoop {
  readonly #options: AttemptLoopOptions;
  readonly #listener: CallListener;
  /** A call, and any that were started beside it because it was slow. */
  #live: Attempt[] = [];
  #calls = 0;
  #waitedMs = 0;
  /** Once set, no further call starts. */
  #ending: Ending | undefined;
  #error: { cause: unknown } | undefined;
  /** The call to make again before any other. */
  #repeat: Choice | undefined;
  #resent = false;
  /** A flawed answer, to give if no better one comes. */
  #lastResort: { attempt: Attempt; ended: EndedAttempt } | undefined;
  #wake: (() => void) | undefined;

  constructor(options: AttemptLoopOptions) {
    this.#options = options;
    this.#listener = {
      streaming: options.sink !== undefined,
      onSent: (attempt) => this.#onSent(attempt),
      onEvents: (attempt, events) => this.#onEvents(attempt, events),
    };
  }

  /** When this resolves or rejects, every call has ended and been paid for. */
  async run(): Promise<Ending> {
    const { signal, clock, chooser, maxAttempts } = this.#options;
    const abort = (): void => this.#abortAll();
    signal.addEventListener("abort", abort);
    for (;;) {
      const now = clock.now();
      const mayCall = !signal.aborted && !this.#ending && !this.#error && this.#calls < maxAttempts;
      const wantsCall = mayCall && this.#wantsCall();
      const choice = wantsCall ? this.#choose(now) : undefined;
      if (choice) this.#start(new Attempt(choice));
      else if (wantsCall && chooser.startOver()) continue;
      else if (this.#live.length > 0) {
        await this.#watch(wantsCall ? chooser.readyAt(now) - now : Infinity);
      } else if (mayCall) await this.#rest(now);
      else break;
    }
    signal.removeEventListener("abort", abort);
    if (this.#error) throw this.#error.cause;
    if (this.#ending?.kind === "answered") return this.#ending;
    if (signal.aborted) return { kind: "cancelled" };
    if (this.#lastResort) return this.#accept(this.#lastResort.attempt, this.#lastResort.ended);
    return this.#ending ?? this.#blameRequest() ?? { kind: "out-of-attempts" };
  }

  #choose(now: number): Choice | undefined {
    const { chooser } = this.#options;
    const repeat = this.#repeat;
    this.#repeat = undefined;
    if (repeat && chooser.canRepeat(repeat, now)) return repeat;
    return chooser.next(now, this.#live.map(({ choice }) => choice.target));
  }

  #wantsCall(): boolean {
    return this.#live.every(({ slow, firstTokenAt }) => slow && firstTokenAt === undefined);
  }

  #abortAll(): void {
    for (const { controller } of this.#live) controller.abort();
  }

  /** Waits for news of a call in flight, or for a resting target that could be started beside it. */
  #watch(restingMs: number): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#wake = resolve;
    if (restingMs === Infinity) return promise;
    return promise.then(this.#options.clock.after(Math.ceil(restingMs), resolve));
  }

  /** Waits for a cooldown to end or a budget to be renewed, or gives up if that takes too long. */
  async #rest(now: number): Promise<void> {
    const { chooser, clock, config, trace, signal } = this.#options;
    const restingMs = chooser.readyAt(now) - now;
    const waitMs = Math.ceil(Math.min(restingMs, chooser.budgetRetryMs));
    if (this.#waitedMs + waitMs > config.routing.maxWaitMs) {
      const overBudget = restingMs === Infinity && this.#calls === 0 && chooser.overBudget;
      const retryAfterMs = waitMs === Infinity ? undefined : waitMs;
      this.#ending = (retryAfterMs === undefined ? this.#blameRequest() : undefined) ??
        {
          kind: overBudget ? "over-budget" : "no-target",
          retryAfterMs,
          rateLimited: chooser.isRateLimited(now),
        };
      return;
    }
    this.#waitedMs += waitMs;
    await sleep(clock, waitMs, signal);
    chooser.waited();
    trace.waited(clock.now() - now);
  }

  /** The ending for a request that failed everywhere for a reason of its own. */
  #blameRequest(): Ending | undefined {
    const { trace, chooser } = this.#options;
    const classes = trace.failedAttempts.map(({ outcome }) => outcome);
    if (classes.length === 0) return chooser.fitsNoWindow() ? { kind: "too-long" } : undefined;
    if (classes.includes("invalid-answer")) return { kind: "invalid-answer" };
    if (!classes.every((kind) => REQUEST_FAULTS.includes(kind))) return undefined;
    return { kind: classes.includes("context-overflow") ? "too-long" : "bad-request" };
  }

  async #start(attempt: Attempt): Promise<void> {
    this.#live.push(attempt);
    try {
      const ended = await callProvider(attempt, this.#options, this.#listener);
      attempt.stopSlowTimer?.();
      attempt.slow = false;
      if (ended && "refused" in ended) this.#onRefusal(attempt, ended);
      else if (ended) await this.#onEnd(attempt, ended);
    } catch (cause) {
      this.#error ??= { cause };
      this.#abortAll();
    }
    this.#live = this.#live.filter((other) => other !== attempt);
    this.#wake?.();
  }

  #onSent(attempt: Attempt): void {
    const { trace, clock, config, sink } = this.#options;
    const { choice } = attempt;
    const isHedge = this.#live.length > 1;
    trace.started(choice, isHedge, clock.now());
    this.#calls++;
    if (!choice.plan.hasFallback) return;
    // A stream has a deadline for its first token. Any other call goes on, in case it is honest.
    const overdueMs = sink ? Infinity : config.timeouts.firstTokenMs;
    const slowMs = Math.min(isHedge ? Infinity : choice.hedgeAfterMs ?? Infinity, overdueMs);
    if (slowMs === Infinity) return;
    attempt.stopSlowTimer = clock.after(slowMs, () => {
      attempt.slow = true;
      this.#wake?.();
    });
  }

  #onEvents(attempt: Attempt, events: readonly AnswerEvent[]): void {
    const { sink, request, checker } = this.#options;
    if (!sink || attempt.overtaken || events.length === 0) return;
    for (const event of events) attempt.held.push(event);
    if (attempt.committed) return this.#release(attempt);
    // JSON that may yet be turned down cannot be shown to a caller who can only append.
    if (checker.checksText && attempt.choice.plan.hasFallback && !sink.restart) return;
    const shows = (event: AnswerEvent): boolean =>
      (event.type === "text" || event.type === "reasoning" && request.includeReasoning === true) &&
      /\S/.test(event.text);
    if (events.some(shows)) this.#commit(attempt);
  }

  /** The first call to show the caller anything wins, so two answers are never mixed. */
  #commit(attempt: Attempt): void {
    attempt.committed = true;
    for (const rival of this.#live) {
      if (rival === attempt) continue;
      rival.overtaken = true;
      rival.controller.abort();
    }
    this.#release(attempt);
  }

  #release({ held, choice }: Attempt): void {
    const { sink, trace } = this.#options;
    if (held.length > 0) sink?.emit(held.splice(0), describeSource(choice, trace));
  }

  /** Whether the caller is now left with nothing of this attempt. */
  #takeBack(attempt: Attempt): boolean {
    if (attempt.committed && this.#options.sink?.restart?.()) attempt.committed = false;
    return !attempt.committed;
  }

  #onRefusal({ choice }: Attempt, refusal: BudgetRefusal): void {
    this.#options.chooser.refused(choice, refusal);
    // There is no money for a longer answer, so the one that was cut stands.
    if (choice.plan.cutAtTokens) this.#ending ??= { kind: "over-budget", retryAfterMs: undefined };
  }

  async #onEnd(attempt: Attempt, given: EndedAttempt): Promise<void> {
    const { trace, clock, checker, chooser } = this.#options;
    let ended = given;
    if (!attempt.overtaken && checker.concerns(given.result)) {
      ended = await checker.review(attempt, given);
      if (attempt.overtaken) ended = { ...given, outcome: "hedge-lost" };
    }
    const { failure, finish } = ended.result;
    const cutByShare = !failure && finish === "length" && ended.limitedBy === "share";
    // Agents repair a faulty tool call themselves, so one is better than no answer.
    const faultyCall = failure?.class === "invalid-answer" && finish === "tool-calls";
    if (!attempt.overtaken && (cutByShare || faultyCall)) {
      const wasShown = attempt.committed;
      // A caller who has read part of it, and cannot unread that, gets the rest as it is.
      if (!this.#takeBack(attempt)) {
        trace.ended(given, clock.now());
        return void this.#accept(attempt, given);
      }
      if (wasShown) attempt.held.push(...replayParts(given.result.parts));
      this.#lastResort = { attempt, ended: given };
    }
    trace.ended(ended, clock.now());
    const { choice, charge } = ended;
    if (attempt.overtaken) {
      if (failure) chooser.failed(choice, failure, failure.class === "broken");
    } else if (failure) this.#onFailure(attempt, ended, failure);
    else if (cutByShare) {
      const plan = { ...choice.plan, cutAtTokens: Math.max(charge.usage.output, 1) };
      this.#repeat = { ...choice, plan, reason: "asked again, as our own cap had cut the answer" };
    } else this.#accept(attempt, ended);
  }

  #onFailure(
    attempt: Attempt,
    { choice, latencyMs, capWasLarge }: EndedAttempt,
    failure: Failure,
  ): void {
    const { chooser, config, signal, trace } = this.#options;
    if (signal.aborted) return;
    if (failure.class === "stale-socket" && !this.#resent) {
      this.#resent = true;
      this.#repeat = choice;
      return;
    }
    if (capWasLarge && REQUEST_FAULTS.includes(failure.class) && !attempt.committed) {
      const plan = { ...choice.plan, largeCapRefused: true };
      this.#repeat = { ...choice, plan, reason: "asked again with a lower output cap" };
      return;
    }
    const { firstTokenMs, idleMs, totalMs } = config.timeouts;
    // Calling again after a timeout would take as long once more.
    const timedOut = failure.class === "broken" &&
      latencyMs > Math.min(firstTokenMs, idleMs, totalMs) / 2;
    chooser.failed(choice, failure, timedOut || failure.final === true);
    const takenBack = this.#takeBack(attempt);
    // It would be joined to what the caller has read.
    if (!takenBack) this.#lastResort = undefined;
    if (failure.class === "content-filter" && !config.routing.failOverOnContentFilter) {
      this.#ending ??= { kind: "filtered" };
    } else if (!takenBack) {
      this.#ending = { kind: failure.class === "invalid-answer" ? "invalid-answer" : "cut" };
    } else if (failure.class === "refused") {
      const refusers = trace.failedAttempts.filter(({ outcome }) => outcome === "refused")
        .map(({ choice }) => choice.target.host);
      if (new Set(refusers).size >= config.routing.maxRefusals) {
        this.#ending ??= { kind: "bad-request" };
      }
    }
  }

  #accept(attempt: Attempt, ended: EndedAttempt): Ending {
    const { chooser, trace, health, clock } = this.#options;
    this.#commit(attempt);
    chooser.succeeded(ended.choice);
    for (const { choice: { target }, outcome, result: { failure } } of trace.failedAttempts) {
      if (!failure || !REQUEST_FAULTS.includes(outcome) || target === ended.choice.target) continue;
      health.blame(target, failure, chooser.requestKind, clock.now());
    }
    return this.#ending = { kind: "answered", answer: buildAnswer(ended, trace) };
  }
}

/** The failures that the request itself may have caused. */
const REQUEST_FAULTS: readonly EndedAttempt["outcome"][] = [
  "refused",
  "unfit-request",
  "context-overflow",
];
