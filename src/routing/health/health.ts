import type { RoutingSettings } from "../../../schemas/config/routing.ts";
import { SECOND } from "../../core/mod.ts";
import type { CallResult, Failure, Provider } from "../../providers/mod.ts";
import {
  computeCooldownMs,
  type CooldownCause,
  type CooldownNotice,
  findCooldownCause,
  locksWholeKey,
  mayBeProvoked,
} from "./cooldown.ts";
import type { Ticket } from "./gate.ts";
import { ReportedQuota } from "./quota.ts";
import { Host, type ModelKey, type Target } from "./target.ts";

/** A call that health is keeping count of. */
export interface CallInFlight {
  readonly target: Target;
  readonly modelKey: ModelKey;
  readonly ticket: Ticket;
  readonly startedAt: number;
  /** The epochs of the model's and the provider's silence in which it was sent. */
  sentIn?: [target: number, host: number];
}

export interface CallEnd {
  result: Pick<CallResult, "failure" | "quota">;
  /** Whose request it carried. Absent if the provider was never reached. */
  owner?: string | undefined;
  /** The time to the first output, or to the end when none was seen before. */
  latencyMs: number;
  durationMs: number;
  tokens: number;
  /** Whether it was aborted because another call did better. */
  overtaken: boolean;
  /** Whether it was cut off without the provider having said anything. */
  silent: boolean;
}

/** Failures in a row, with no call since, after which a provider counts as down. */
const AVOIDED = { failures: 3, forMs: 10 * SECOND };

/** A provider has stopped working, or works again. */
export interface HealthChange {
  provider: string;
  kind: "down" | "locked-out" | "out-of-credit" | "back";
  reason: string;
  connectionId?: string | undefined;
}

/** A closed breaker has opened: a whole provider's, or one model's. */
export interface BreakerOpening {
  provider: string;
  model: string | undefined;
  reason: string;
}

/** What this node knows about every provider, key and model, and the rules that change it. */
export class Health {
  hosts = new Map<string, Host>();
  /** Told of each cooldown that this node imposes. */
  onCooldown: (notice: CooldownNotice) => void = () => {};
  readonly listeners: ((change: HealthChange) => void)[] = [];
  readonly breakerListeners: ((opening: BreakerOpening) => void)[] = [];
  #settings: RoutingSettings;
  #newest: Ticket = 0;

  constructor(providers: readonly Provider[], settings: RoutingSettings) {
    this.#settings = settings;
    this.follow(providers, settings);
  }

  /** Takes on a reloaded config, keeping what is known about all that is still in it. */
  follow(providers: readonly Provider[], settings: RoutingSettings): void {
    this.#settings = settings;
    this.hosts = new Map(providers.map((provider) => {
      const known = this.hosts.get(provider.id);
      if (known?.provider.baseUrl !== provider.baseUrl) return [provider.id, new Host(provider)];
      known.follow(provider);
      return [provider.id, known];
    }));
  }

  /** Claims the call's share of quota, and the place of probe where one is due. */
  begin(target: Target, modelKey: ModelKey, now: number): CallInFlight {
    const ticket = ++this.#newest;
    const { host } = target;
    if (host.blames(target)) host.breaker.enter(ticket, now);
    target.breaker.enter(ticket, now);
    modelKey.key.cooldown.enter(ticket, now);
    modelKey.cooldown.enter(ticket, now);
    target.calledAt = now;
    const call = { target, modelKey, ticket, startedAt: now };
    countCall(call, 1);
    return call;
  }

  /** Undoes `begin`, for a call that was never made. */
  withdraw(call: CallInFlight): void {
    countCall(call, -1);
    leaveGates(call);
  }

  /** The call has left, and from now on the provider's silence counts against it. */
  sent(call: CallInFlight, now: number): void {
    call.sentIn = [call.target.silence.begin(now), call.target.host.silence.begin(now)];
  }

  heard({ target }: CallInFlight): void {
    target.silence.break();
    target.host.silence.break();
  }

  end(call: CallInFlight, ending: CallEnd, now: number): void {
    const { target, modelKey, sentIn } = call;
    const { result, tokens } = ending;
    target.record.inFlight--;
    target.host.record.inFlight--;
    leaveGates(call);
    if (!ending.silent) this.heard(call);
    else if (sentIn) {
      target.silence.giveUp(sentIn[0], now);
      target.host.silence.giveUp(sentIn[1], now);
    }
    for (const quota of modelKey.key.quotas) if (quota.counts === "tokens") quota.add(tokens, now);
    if (result.quota.length > 0) this.#readQuota(modelKey, result, now);
    if (ending.overtaken) target.record.outlast(ending.durationMs);
    if (result.failure === undefined) this.#succeed(call, ending, now);
    else this.#fail(call, result.failure, ending.owner, now);
  }

  /** Counts a refusal once another target has answered the same request, which shows whose it is. */
  blame(target: Target, failure: Failure, requestKind: string, now: number): void {
    target.refusals.add(requestKind, now);
    if (target.madeUp || failure.class === "context-overflow") return;
    target.host.lastFailure = { at: now, failure };
    for (const { record } of [target.host, target]) {
      record.failures++;
      record.latest ??= "failure";
    }
  }

  /** Reports the providers that requests have learnt to avoid, whose breakers may never open. */
  review(now: number, firstTokenMs: number): void {
    for (const host of this.hosts.values()) {
      const { breaker, lastFailure, record, silence } = host;
      const silentMs = silence.durationMs(now);
      if (silentMs >= Math.max(firstTokenMs, 2 * record.answerLatencyMs)) {
        this.#reportDown(host, `it has not answered for ${Math.floor(silentMs / SECOND)} s`);
      } else if (
        lastFailure && breaker.failures >= AVOIDED.failures && now - lastFailure.at >= AVOIDED.forMs
      ) {
        this.#reportDown(host, describeFailure(lastFailure.failure));
      }
    }
  }

  /** Makes a provider untested: no open breaker, cooldown, header reading or suspicion is left. */
  reset(host: Host): void {
    for (const { breaker, record, silence } of [host, ...host.everyTarget()]) {
      breaker.clear();
      record.reset();
      silence.break();
    }
    for (const key of host.keys) key.cooldown.clear();
    for (const { refusals, lessons, modelKeys } of host.everyTarget()) {
      refusals.clear();
      lessons.clear();
      for (const modelKey of modelKeys) {
        modelKey.cooldown.clear();
        modelKey.read([], 0);
      }
    }
  }

  /** Applies a cooldown that another node imposed. */
  adopt({ provider, connection, model, cause, until, accuser }: CooldownNotice, now: number): void {
    const host = this.hosts.get(provider);
    const key = host?.keys.find((known) => known.connection.id === connection);
    const subject = model === undefined
      ? key
      : host?.target(model)?.modelKeys.find((modelKey) => modelKey.key === key);
    subject?.cooldown.accuse(accuser, now);
    subject?.cooldown.extend(until, cause, this.#newest);
  }

  #readQuota(modelKey: ModelKey, { quota, failure }: CallEnd["result"], now: number): void {
    const { maxHintMs } = this.#settings.cooldown;
    // A reset is when a limit is full again; a rate limit's hint is when the next call may pass.
    const hintMs = failure?.class === "rate-limit" ? failure.retryAfterMs : undefined;
    const spentMs = Math.min(hintMs ?? maxHintMs, maxHintMs);
    const quotas = quota.map((reading) =>
      new ReportedQuota(reading, now, reading.remaining === 0 ? spentMs : maxHintMs)
    );
    if (hintMs !== undefined || !modelKey.hasNewerReading(quotas, now)) modelKey.read(quotas, now);
  }

  #succeed({ target, modelKey, ticket }: CallInFlight, ending: CallEnd, now: number): void {
    const { host } = target;
    const { key } = modelKey;
    for (const { breaker, record } of [host, target]) {
      breaker.clear();
      record.succeed(ending.latencyMs, ending.durationMs, now);
    }
    key.cooldown.succeed(ticket);
    modelKey.cooldown.succeed(ticket);
    const back = { provider: host.provider.id, kind: "back", reason: "it answered" } as const;
    if (host.reportedDown) this.#announce(back);
    host.reportedDown = false;
    if (key.reportedLocked && key.cooldown.until === 0) {
      key.reportedLocked = false;
      this.#announce({ ...back, connectionId: key.connection.id });
    }
  }

  #fail(call: CallInFlight, failure: Failure, owner: string | undefined, now: number): void {
    const { target } = call;
    const { host } = target;
    const cause = findCooldownCause(failure);
    const broke = failure.class === "broken";
    if (cause === undefined && !broke) return;
    // A name that a caller made up says nothing about the gateway.
    if (cause === "model-unavailable" && target.madeUp) return;
    host.lastFailure = { at: now, failure };
    for (const { record } of [host, target]) record.fail(now, broke, owner);
    if (cause) this.#coolDown(call, cause, failure, mayBeProvoked(cause) ? owner : undefined, now);
    if (!broke) return;
    host.suspect = host.breaker.failures === 0 || host.suspect === target ? target : undefined;
    for (const subject of [host, target]) {
      const wasClosed = subject.breaker.state(now) === "closed";
      subject.breaker.accuse(owner, now);
      subject.breaker.fail(now, this.#settings.breaker);
      if (!wasClosed || subject.breaker.state(now) !== "open") continue;
      const model = subject === host ? undefined : target.madeUp ? "other" : target.model.id;
      const opening = { provider: host.provider.id, model, reason: describeFailure(failure) };
      for (const listener of this.breakerListeners) listener(opening);
    }
    if (host.breaker.state(now) === "open") this.#reportDown(host, describeFailure(failure));
  }

  #reportDown(host: Host, reason: string): void {
    if (host.reportedDown) return;
    host.reportedDown = true;
    this.#announce({ provider: host.provider.id, kind: "down", reason });
  }

  #coolDown(
    call: CallInFlight,
    cause: CooldownCause,
    failure: Failure,
    owner: string | undefined,
    now: number,
  ): void {
    const { target, modelKey, ticket } = call;
    const { key } = modelKey;
    const provider = target.host.provider.id;
    const wholeKey = locksWholeKey(cause);
    const { cooldown } = wholeKey ? key : modelKey;
    const { until: before, accuser: accuserBefore } = cooldown;
    cooldown.accuse(owner, now);
    cooldown.strike(ticket);
    const pauseMs = computeCooldownMs(
      cause,
      failure.retryAfterMs,
      cooldown.strikes,
      this.#settings,
    );
    cooldown.extend(now + pauseMs, cause, this.#newest);
    const connection = key.connection.id;
    if (wholeKey && !key.reportedLocked) {
      key.reportedLocked = true;
      const kind = cause === "credit-gone" ? "out-of-credit" : "locked-out";
      this.#announce({
        provider,
        kind,
        reason: describeFailure(failure),
        connectionId: connection,
      });
    }
    // A burst of refusals moves the end by moments, which is not worth telling.
    const { until, accuser } = cooldown;
    if (before > now && until - before < SECOND && accuser === accuserBefore) return;
    const model = wholeKey ? undefined : target.model.id;
    this.onCooldown({ provider, connection, model, cause: cooldown.cause, until, accuser });
  }

  #announce(change: HealthChange): void {
    for (const listener of this.listeners) listener(change);
  }
}

/** A provider's own words may quote somebody's prompt, so they are given only when asked for. */
export function describeFailure(failure: Failure, withProvidersWords = false): string {
  const { class: kind, status, message } = failure;
  if (status === undefined) return `${kind}: ${message}`;
  const words = withProvidersWords ? `: ${message.replace(/^HTTP \d+:? ?/, "")}` : "";
  return `${kind} (HTTP ${status})${words}`;
}

function countCall({ target, modelKey, startedAt }: CallInFlight, change: 1 | -1): void {
  for (const record of [target.record, target.host.record]) {
    record.calls += change;
    record.inFlight += change;
  }
  for (const quota of modelKey.key.quotas) {
    if (quota.counts === "requests") quota.add(change, startedAt);
  }
}

function leaveGates({ target, modelKey, ticket }: CallInFlight): void {
  target.host.breaker.leave(ticket);
  target.breaker.leave(ticket);
  modelKey.key.cooldown.leave(ticket);
  modelKey.cooldown.leave(ticket);
}
