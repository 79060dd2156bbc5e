import type { Account } from "../accounting/mod.ts";
import type { Config } from "../config/mod.ts";
import type { Clock } from "../core/mod.ts";
import type { AnswerEvent, CallResult, ProviderClient } from "../providers/mod.ts";
import { type Attempt, type EndedAttempt, NEVER_CALLED } from "./attempt.ts";
import { type Choice, type Chooser, type Conversation, roomInWindow } from "./choosing/mod.ts";
import type { Health } from "./health/mod.ts";
import type { Ending, Journal } from "./journal.ts";
import { describeSource } from "./outcome.ts";
import type { AnswerSink, RouteRequest } from "./types.ts";

export interface DispatchOptions {
  request: RouteRequest;
  conversation: Conversation;
  hedgeAfterMs: number | undefined;
  signal: AbortSignal;
  sink: AnswerSink | undefined;
  chooser: Chooser;
  account: Account;
  journal: Journal;
  health: Health;
  client: ProviderClient;
  clock: Clock;
  config: Config;
  onAttempt(attempt: EndedAttempt): void;
}

/** The attempt loop of one request: calls targets until one answers or none is left. */
export class Dispatch {
  readonly #options: DispatchOptions;
  /** At most two: a call and its hedge. */
  #live: Attempt[] = [];
  #calls = 0;
  #waitedMs = 0;
  /** Once set, no further call starts. */
  #ending: Ending | undefined;
  #wake: (() => void) | undefined;

  constructor(options: DispatchOptions) {
    this.#options = options;
  }

  /** When this resolves or rejects, every call has ended and been paid for. */
  async run(): Promise<Ending> {
    const { signal } = this.#options;
    const abort = (): void => {
      for (const attempt of this.#live) attempt.controller.abort();
      this.#wake?.();
    };
    signal.addEventListener("abort", abort);
    try {
      return await this.#drive();
    } finally {
      signal.removeEventListener("abort", abort);
      for (const attempt of this.#live) attempt.controller.abort();
      for (const attempt of this.#live) this.#settle(attempt, await attempt.call);
    }
  }

  async #drive(): Promise<Ending> {
    const { signal, chooser, clock, config: { routing } } = this.#options;
    for (;;) {
      for (const attempt of this.#live) if (attempt.result) this.#close(attempt);
      const [current] = this.#live;
      const now = clock.now();
      const mayCall = !signal.aborted && !this.#ending && this.#calls < routing.maxAttempts;
      const choice = mayCall && this.#wantsCall()
        ? chooser.next(now, current?.visit.target)
        : undefined;
      if (choice) await this.#start(choice);
      else if (current) await this.#change();
      else if (signal.aborted && this.#ending?.kind !== "answered") return { kind: "cancelled" };
      else if (this.#ending) return this.#ending;
      else if (!mayCall) return { kind: "out-of-attempts" };
      else if (!chooser.startOver()) await this.#rest(now);
    }
  }

  #wantsCall(): boolean {
    return this.#live.length < 2 &&
      this.#live.every(({ slow, spokeAt, result }) => slow && spokeAt === undefined && !result);
  }

  /** Resolves when a call ends or turns slow, or the task is aborted. */
  #change(): Promise<void> {
    return new Promise((resolve) => this.#wake = resolve);
  }

  /** Waits for a cooldown to end or a budget to be freed, or gives up if that takes too long. */
  async #rest(now: number): Promise<void> {
    const { chooser, clock, config, journal } = this.#options;
    const restingMs = chooser.readyAt(now) - now;
    const waitMs = Math.ceil(Math.min(restingMs, chooser.budgetRetryMs));
    if (this.#waitedMs + waitMs > config.routing.maxWaitMs) {
      const overBudget = restingMs === Infinity && this.#calls === 0 && chooser.overBudget;
      const retryAfterMs = waitMs === Infinity ? undefined : waitMs;
      this.#ending = { kind: overBudget ? "over-budget" : "no-target", retryAfterMs };
      return;
    }
    this.#waitedMs += waitMs;
    const stop = clock.after(waitMs, () => this.#wake?.());
    await this.#change();
    stop();
    chooser.waited();
    journal.waited(clock.now() - now);
  }

  async #start(choice: Choice): Promise<void> {
    const { account, chooser, signal, health, clock } = this.#options;
    // Claimed before the store is awaited, so that requests arriving together see each other.
    const visit = health.begin(choice.member.target, choice.lane, clock.now());
    let called = false;
    try {
      const reservation = await account.reserve(choice.plan, signal);
      if ("refused" in reservation) return chooser.refused(choice, reservation);
      if (signal.aborted || !this.#wantsCall()) return void reservation.settle(NEVER_CALLED);
      called = true;
      const calledAt = clock.now();
      this.#call({
        controller: new AbortController(),
        choice,
        visit,
        reservation,
        calledAt,
        slow: false,
        overtaken: false,
      });
    } finally {
      if (!called) health.withdraw(visit);
    }
  }

  #call(attempt: Attempt): void {
    const { request, conversation, client, config, sink, journal, clock, hedgeAfterMs } =
      this.#options;
    const { member: { target }, lane, plan, excerpt } = attempt.choice;
    const cap = attempt.reservation.maxOutputTokens;
    const windowRoom = roomInWindow(plan.model, plan.prompt);
    journal.started(attempt.choice, this.#live.length > 0, attempt.calledAt);
    this.#calls++;
    this.#live.push(attempt);
    attempt.call = client.call({
      provider: target.host.provider,
      connection: lane.key.connection,
      model: plan.model,
      prompt: {
        ...request,
        messages: conversation.messagesFor(plan.model, excerpt),
        maxOutputTokens: cap && Math.min(cap, windowRoom),
      },
      owner: this.#options.account.caller.owner,
      conversationKey: () => conversation.fingerprint().toString(16),
      cachePrompt: false,
      signal: attempt.controller.signal,
      windowRoom,
      timeouts: config.timeouts,
      onEvents: sink ? (events) => events.length > 0 && this.#speak(attempt, events) : undefined,
    });
    attempt.call.then((result) => {
      attempt.result = result;
      this.#wake?.();
    });
    if (hedgeAfterMs === undefined) return;
    attempt.stopHedgeTimer = clock.after(hedgeAfterMs, () => {
      attempt.slow = true;
      this.#wake?.();
    });
  }

  /** The first call to give text wins the race, so two answers are never mixed. */
  #speak(attempt: Attempt, events: readonly AnswerEvent[]): void {
    if (attempt.overtaken) return;
    if (attempt.spokeAt === undefined) {
      attempt.spokeAt = this.#options.clock.now();
      for (const rival of this.#live) {
        if (rival === attempt || rival.result?.failure) continue;
        rival.overtaken = true;
        rival.controller.abort();
      }
    }
    this.#options.sink?.emit(events, describeSource(attempt.choice, this.#options.journal));
  }

  #close(attempt: Attempt): void {
    const { chooser, sink, config, signal } = this.#options;
    const ended = this.#settle(attempt, attempt.result);
    const { failure } = ended.result;
    if (attempt.overtaken) {
      return chooser.failed(attempt.choice, failure?.class ?? "aborted", false);
    }
    if (failure === undefined) {
      if (attempt.spokeAt === undefined) this.#speak(attempt, []);
      chooser.succeeded(attempt.choice);
      this.#ending = { kind: "answered", answer: ended };
    } else if (!signal.aborted) {
      const { firstTokenMs, idleMs, totalMs } = config.timeouts;
      // Calling again after a timeout would take as long once more.
      const timedOut = failure.class === "broken" &&
        ended.latencyMs > Math.min(firstTokenMs, idleMs, totalMs) / 2;
      chooser.failed(attempt.choice, failure.class, timedOut || failure.final === true);
      const takenBack = attempt.spokeAt === undefined || sink?.restart !== undefined;
      if (attempt.spokeAt !== undefined) sink?.restart?.();
      if (failure.class === "content-filter" && !config.routing.failOverOnContentFilter) {
        this.#ending ??= { kind: "filtered" };
      } else if (failure.class === "refused") this.#ending ??= { kind: "bad-request" };
      else if (!takenBack) this.#ending = { kind: "cut" };
    }
  }

  /** Pays for a call, and lets health, the journal and listeners know how it went. */
  #settle(attempt: Attempt, result: CallResult = NEVER_CALLED): EndedAttempt {
    const { health, clock, journal, onAttempt } = this.#options;
    const { choice, calledAt } = attempt;
    const now = clock.now();
    this.#live = this.#live.filter((other) => other !== attempt);
    attempt.stopHedgeTimer?.();
    const charge = attempt.reservation.settle(result);
    const own = result.failure?.class ?? "success";
    const lost = attempt.overtaken && (own === "success" || own === "aborted");
    const { input, cacheRead, cacheWrite, output } = charge.usage;
    health.end(attempt.visit, {
      result,
      latencyMs: (attempt.spokeAt ?? now) - calledAt,
      tokens: input + cacheRead + cacheWrite + output,
      overtaken: lost,
    }, now);
    const outcome = lost ? "hedge-lost" : own;
    const { limitedBy } = attempt.reservation;
    const ended = {
      limitedBy,
      choice,
      result,
      charge,
      outcome,
      latencyMs: now - calledAt,
    } as const;
    journal.ended(ended, now);
    onAttempt(ended);
    return ended;
  }
}
