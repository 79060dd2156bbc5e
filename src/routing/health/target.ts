import { SECOND } from "../../core/mod.ts";
import type { Connection, Failure, Model, Provider } from "../../providers/mod.ts";
import { Breaker } from "./breaker.ts";
import { Cooldown, type CooldownNotice } from "./cooldown.ts";
import {
  type CountedQuota,
  countedQuotas,
  leastShare,
  refilledAt,
  type ReportedQuota,
  shareLeft,
} from "./quota.ts";
import { Lessons } from "./lessons.ts";
import { Refusals } from "./refusals.ts";
import { Silence } from "./silence.ts";
import { TrackRecord } from "./track_record.ts";

/** How many names that callers made up are remembered for one gateway. */
const MAX_PASSED_ON = 256;
/** Silence for this long suggests a hang, unless the target usually takes about as long. */
const STALL_MS = 20 * SECOND;
const STALL_LATENCIES = 3;
/** A stalled target gets one request this often, to see whether it is back. */
const STALL_PROBE_MS = 30 * SECOND;

/** One of a provider's connections, whatever the model. */
export class Key {
  connection: Connection;
  readonly cooldown = new Cooldown();
  quotas: CountedQuota[] = [];
  /** Whether listeners have been told of a lockout, and not yet of its end. */
  reportedLocked = false;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  readyAt(now: number): number {
    return Math.max(this.cooldown.readyAt(now), refilledAt(this.quotas, now));
  }
}

/** One model on one key: what rate limits apply to. */
export class ModelKey {
  readonly key: Key;
  readonly cooldown = new Cooldown();
  #quotas: readonly ReportedQuota[] = [];
  // The readings are summed up when they change, since every pick asks about every modelKey.
  #refilledAt = 0;
  #share = Infinity;
  #staleAt = Infinity;

  constructor(key: Key) {
    this.key = key;
  }

  get quotas(): readonly ReportedQuota[] {
    return this.#quotas;
  }

  /** No call starts while a quota is used up, so readings that would end that early are old. */
  hasNewerReading(quotas: readonly ReportedQuota[], now: number): boolean {
    return this.#refilledAt > now && refilledAt(quotas, now) < this.#refilledAt;
  }

  read(quotas: readonly ReportedQuota[], now: number): void {
    this.#quotas = quotas;
    this.#refilledAt = refilledAt(quotas, now);
    this.#share = leastShare(quotas, now);
    this.#staleAt = Math.min(...quotas.map(({ staleAt }) => staleAt > now ? staleAt : Infinity));
  }

  readyAt(now: number, owner?: string): number {
    return Math.max(this.key.readyAt(now), this.cooldown.readyAt(now, owner), this.#refilledAt);
  }

  isRateLimited(now: number): boolean {
    const { until, cause } = this.cooldown;
    if (until > now) return cause === "rate-limit" || cause === "daily-quota";
    return Math.max(this.#refilledAt, refilledAt(this.key.quotas, now)) > now;
  }

  /** Of the tightest quota; `Infinity` when none is known. */
  shareLeft(now: number): number {
    if (now >= this.#staleAt) this.read(this.#quotas, now);
    return Math.min(leastShare(this.key.quotas, now), this.#share);
  }

  /** When the tightest quota resets, if that is known. */
  resetAt(now: number): number | null {
    const least = this.shareLeft(now);
    return [...this.key.quotas, ...this.quotas]
      .find((quota) => shareLeft(quota, now) === least)?.resetAt(now) ?? null;
  }
}

/** One model of one provider, with its live state. */
export class Target {
  /** `provider/model`. */
  readonly name: string;
  readonly host: Host;
  model: Model;
  modelKeys: ModelKey[] = [];
  readonly breaker = new Breaker();
  readonly record = new TrackRecord();
  readonly silence = new Silence();
  readonly refusals = new Refusals();
  readonly lessons = new Lessons();
  /** When its latest call began. */
  calledAt = 0;
  /** False once a stream has come without its usage, which makes streaming by choice too dear. */
  streamsUsage = true;
  /** Whether only a caller has named it, to a gateway, and the config has not. */
  madeUp = false;

  constructor(host: Host, model: Model) {
    this.name = `${host.provider.id}/${model.id}`;
    this.host = host;
    this.model = model;
  }

  /** A time after `now` while a breaker keeps calls away. */
  breakerReadyAt(now: number, owner?: string): number {
    const own = this.breaker.readyAt(now, owner);
    const shared = this.host.breaker.readyAt(now, owner);
    return shared > own && this.host.blames(this) ? shared : own;
  }

  /** A time after `now` while no key can take a call. */
  readyAt(now: number, owner?: string): number {
    let soonest = Infinity;
    for (const key of this.modelKeys) soonest = Math.min(soonest, key.readyAt(now, owner));
    return Math.max(soonest, this.breakerReadyAt(now, owner));
  }

  /** Whether calls to it, or to its provider, are overdue and nothing has been heard since. */
  isStalled(now: number, firstTokenMs: number): boolean {
    const silentMs = Math.max(this.silence.durationMs(now), this.host.silence.durationMs(now));
    return isOverdue(silentMs, this.record, firstTokenMs);
  }

  /** Of a stalled target. Once two of a provider's models are silent, all share one probe. */
  isProbeDue(now: number): boolean {
    const silent = this.host.everyTarget().filter(({ silence }) => silence.durationMs(now) > 0);
    const shared = silent.length > 1 && this.host.silence.durationMs(now) > 0;
    return [this, ...shared ? silent : []].every(({ calledAt }) =>
      now - calledAt >= STALL_PROBE_MS
    );
  }

  followKeys(): void {
    const { modelKeys } = this;
    this.modelKeys = this.host.keys.map((key) =>
      modelKeys.find((old) => old.key === key) ?? new ModelKey(key)
    );
  }
}

function isOverdue(
  silentMs: number,
  { answerLatencyMs }: TrackRecord,
  firstTokenMs: number,
): boolean {
  return silentMs >= Math.min(Math.max(STALL_MS, STALL_LATENCIES * answerLatencyMs), firstTokenMs);
}

/** One provider, with its live state. */
export class Host {
  provider: Provider;
  keys: Key[] = [];
  /** The listed models, by id. */
  targets = new Map<string, Target>();
  readonly breaker = new Breaker();
  readonly record = new TrackRecord();
  readonly silence = new Silence();
  lastFailure: { at: number; failure: Failure } | undefined;
  /** Whether listeners have been told that it is down, and not yet that it is back. */
  reportedDown = false;
  /** The one model behind the breaker's run of failures; `undefined` once there are several. */
  suspect: Target | undefined;
  /** Least recently used first. */
  readonly #passedOn = new Map<string, Target>();

  constructor(provider: Provider) {
    this.provider = provider;
    this.follow(provider);
  }

  /** Whether the breaker applies to `target`. One failing model does not stop the others. */
  blames(target: Target): boolean {
    return this.suspect === undefined || this.suspect === target;
  }

  /** Takes on a reloaded config. A key whose secret changed starts afresh. */
  follow(provider: Provider): void {
    const { keys, targets } = this;
    this.provider = provider;
    this.keys = provider.connections.map((connection) => {
      const key = keys.find(({ connection: { id, apiKey } }) =>
        id === connection.id && apiKey === connection.apiKey
      ) ?? new Key(connection);
      key.connection = connection;
      key.quotas = countedQuotas(provider.quota, key.quotas);
      return key;
    });
    this.targets = new Map(provider.models.map((model) => {
      const target = targets.get(model.id) ?? new Target(this, model);
      target.model = model;
      return [model.id, target];
    }));
    for (const id of this.#passedOn.keys()) {
      if (!provider.gateway || this.targets.has(id)) this.#passedOn.delete(id);
    }
    for (const target of this.everyTarget()) target.followKeys();
  }

  isStalled(now: number, firstTokenMs: number): boolean {
    return isOverdue(this.silence.durationMs(now), this.record, firstTokenMs);
  }

  /** The cooldowns and lockouts in force. */
  activeCooldowns(now: number): (CooldownNotice & Pick<Cooldown, "kind">)[] {
    const onKeys = this.keys.map((key) => ({ key, cooldown: key.cooldown, model: undefined }));
    const onModels = this.everyTarget().flatMap(({ modelKeys, model }) =>
      modelKeys.map(({ key, cooldown }) => ({ key, cooldown, model: model.id }))
    );
    return [...onKeys, ...onModels].filter(({ cooldown }) => cooldown.until > now)
      .map(({ key, cooldown: { cause, until, kind, accuser }, model }) => {
        const subject = { provider: this.provider.id, connection: key.connection.id, model };
        return { ...subject, cause, until, kind, accuser };
      });
  }

  everyTarget(): Target[] {
    return [...this.targets.values(), ...this.#passedOn.values()];
  }

  /** The listed model of that id; a gateway takes any. */
  target(modelId: string): Target | undefined {
    return this.targets.get(modelId) ?? (this.provider.gateway ? this.#passOn(modelId) : undefined);
  }

  #passOn(id: string): Target {
    let target = this.#passedOn.get(id);
    if (target === undefined) {
      const unknown = { contextWindow: null, maxOutputTokens: null, price: null };
      const takes = { images: true, pdfs: true, reasoning: false };
      target = new Target(this, { id, ...unknown, ...takes, uses: ["general"] });
      target.madeUp = true;
      target.followKeys();
    }
    this.#passedOn.delete(id);
    this.#passedOn.set(id, target);
    if (this.#passedOn.size > MAX_PASSED_ON) {
      const oldest = this.#passedOn.values().find((other) => other.madeUp && other !== target);
      if (oldest) this.#passedOn.delete(oldest.model.id);
    }
    return target;
  }
}
