import type { RoutingSettings } from "../../../schemas/config/routing.ts";
import { SECOND } from "../../core/mod.ts";
import type { CallResult, Failure, Provider } from "../../providers/mod.ts";
import type { Ticket } from "./gate.ts";
import { type Hold, type HoldCause, holdCause, holdMs, locksWholeKey } from "./hold.ts";
import { ReportedQuota } from "./quota.ts";
import { Host, type Lane, type Target } from "./target.ts";

/** A call that health is keeping count of. */
export interface Visit {
  readonly target: Target;
  readonly lane: Lane;
  readonly ticket: Ticket;
  readonly startedAt: number;
}

export interface VisitEnd {
  result: Pick<CallResult, "failure" | "quota">;
  /** The time to the first text, or to the end when there was none. */
  latencyMs: number;
  tokens: number;
  /** Whether it was aborted because a hedge did better. */
  overtaken: boolean;
}

/** A hold, as one node tells another. With no `model` it is on the whole key. */
export interface HoldNews {
  provider: string;
  connection: string;
  model?: string | undefined;
  cause: HoldCause;
  until: number;
}

/** What this node knows about every provider, key and model, and the rules that change it. */
export class Health {
  hosts = new Map<string, Host>();
  /** Told of each hold that this node imposes. */
  onHold: (news: HoldNews) => void = () => {};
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
  begin(target: Target, lane: Lane, now: number): Visit {
    const ticket = ++this.#newest;
    const { host } = target;
    if (host.blames(target)) host.breaker.enter(ticket, now);
    target.breaker.enter(ticket, now);
    lane.key.hold.enter(ticket, now);
    lane.hold.enter(ticket, now);
    const visit = { target, lane, ticket, startedAt: now };
    countCall(visit, 1);
    return visit;
  }

  /** Undoes `begin`, for a call that was never made. */
  withdraw(visit: Visit): void {
    countCall(visit, -1);
    leaveGates(visit);
  }

  end(visit: Visit, { result, latencyMs, tokens, overtaken }: VisitEnd, now: number): void {
    const { target, lane } = visit;
    target.record.inFlight--;
    target.host.record.inFlight--;
    leaveGates(visit);
    for (const quota of lane.key.quotas) if (quota.counts === "tokens") quota.add(tokens, now);
    if (result.quota.length > 0) this.#readQuota(lane, result, now);
    if (result.failure === undefined) succeed(visit, latencyMs, now);
    else if (overtaken) target.record.outlast(latencyMs);
    else this.#fail(visit, result.failure, now);
  }

  /** Closes a provider's breakers, lifts its holds and forgets what its headers said. */
  reset(host: Host): void {
    for (const { breaker, record } of [host, ...host.everyTarget()]) {
      breaker.clear();
      record.forgive();
    }
    for (const key of host.keys) key.hold.clear();
    for (const lane of host.everyTarget().flatMap((target) => target.lanes)) {
      lane.hold.clear();
      lane.read([], 0);
    }
  }

  /** Applies a hold that another node imposed. */
  adopt({ provider, connection, model, cause, until }: HoldNews): void {
    const host = this.hosts.get(provider);
    const key = host?.keys.find((known) => known.connection.id === connection);
    const holder = model === undefined
      ? key
      : host?.target(model)?.lanes.find((lane) => lane.key === key);
    holder?.hold.extend(until, cause, this.#newest);
  }

  #readQuota(lane: Lane, { quota, failure }: VisitEnd["result"], now: number): void {
    const { maxHintMs } = this.#settings.cooldown;
    // A reset is when a limit is full again; a rate limit's hint is when the next call may pass.
    const hintMs = failure?.class === "rate-limit" ? failure.retryAfterMs : undefined;
    const spentMs = Math.min(hintMs ?? maxHintMs, maxHintMs);
    const quotas = quota.map((reading) =>
      new ReportedQuota(reading, now, reading.remaining === 0 ? spentMs : maxHintMs)
    );
    if (hintMs !== undefined || !lane.hasLaterNews(quotas, now)) lane.read(quotas, now);
  }

  #fail(visit: Visit, failure: Failure, now: number): void {
    const { target } = visit;
    const { host } = target;
    const cause = holdCause(failure);
    if (cause === undefined && failure.class !== "broken") return;
    // A name that a caller made up says nothing about the gateway.
    if (cause === "model-unavailable" && target.madeUp) return;
    host.lastFailure = { at: now, class: failure.class, status: failure.status };
    if (cause !== undefined) this.#hold(visit, cause, failure.retryAfterMs, now);
    if (failure.class !== "broken") return;
    host.suspect = host.breaker.failures === 0 || host.suspect === target ? target : undefined;
    for (const { breaker, record } of [host, target]) {
      breaker.fail(now, this.#settings.breaker);
      record.fail(now);
    }
  }

  #hold(visit: Visit, cause: HoldCause, hintMs: number | undefined, now: number): void {
    const { target, lane, ticket } = visit;
    const wholeKey = locksWholeKey(cause);
    const { hold } = wholeKey ? lane.key : lane;
    const before = hold.until;
    hold.strike(ticket);
    hold.extend(now + holdMs(cause, hintMs, hold.strikes, this.#settings), cause, this.#newest);
    // A burst of refusals moves the end by moments, which is not worth telling.
    if (before > now && hold.until - before < SECOND) return;
    const model = wholeKey ? undefined : target.model.id;
    this.onHold(holdNews(target.host, lane.key.connection.id, model, hold));
  }
}

function holdNews(host: Host, connection: string, model: string | undefined, hold: Hold): HoldNews {
  return { provider: host.provider.id, connection, model, cause: hold.cause, until: hold.until };
}

/** The cooldowns and lockouts in force on a provider. */
export function activeHolds(host: Host, now: number): (HoldNews & Pick<Hold, "kind">)[] {
  const onKeys = host.keys.map((key) => ({ key, hold: key.hold, model: undefined }));
  const onModels = host.everyTarget().flatMap(({ lanes, model }) =>
    lanes.map(({ key, hold }) => ({ key, hold, model: model.id }))
  );
  return [...onKeys, ...onModels].filter(({ hold }) => hold.until > now).map((
    { key, hold, model },
  ) => ({ ...holdNews(host, key.connection.id, model, hold), kind: hold.kind }));
}

function countCall({ target, lane, startedAt }: Visit, change: 1 | -1): void {
  for (const record of [target.record, target.host.record]) {
    record.calls += change;
    record.inFlight += change;
  }
  for (const quota of lane.key.quotas) {
    if (quota.counts === "requests") quota.add(change, startedAt);
  }
}

function leaveGates({ target, lane, ticket }: Visit): void {
  target.host.breaker.leave(ticket);
  target.breaker.leave(ticket);
  lane.key.hold.leave(ticket);
  lane.hold.leave(ticket);
}

function succeed({ target, lane, ticket }: Visit, latencyMs: number, now: number): void {
  for (const { breaker, record } of [target.host, target]) {
    breaker.clear();
    record.succeed(latencyMs, now);
  }
  lane.key.hold.succeed(ticket);
  lane.hold.succeed(ticket);
}
