import type { Config } from "../config/mod.ts";
import { AgentError, type Caller, HOUR, type Live, type Runtime, SECOND } from "../core/mod.ts";
import { checkProviderOptions, type Model, type ProviderClient } from "../providers/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import { SchemaValidator } from "./answer_check/mod.ts";
import { Affinities, Directory, openScope, Permissions, readableMessages } from "./choosing/mod.ts";
import { routeComposite } from "./composite/mod.ts";
import { DecisionLog } from "./decision_log.ts";
import {
  type BreakerOpening,
  Health,
  type HealthChange,
  shareCooldowns,
  syncQuotas,
} from "./health/mod.ts";
import { checkHooks, type Hooks } from "./hooks/mod.ts";
import { type PoolServices, routeToPool } from "./pool_router.ts";
import { Status } from "./status.ts";
import { Telemetry } from "./telemetry.ts";
import type { AttemptReport, Outcome, RouteContext, Router, RouteRequest } from "./types.ts";

const SAVE_EVERY_MS = SECOND;
const PRUNE_EVERY_MS = 5 * SECOND;

export interface RoutingOptions {
  runtime: Runtime;
  config: Live<Config>;
  client: ProviderClient;
  db: Database;
  cluster: Cluster;
  hooks?: Hooks | undefined;
}

export async function createRouting(options: RoutingOptions): Promise<Routing> {
  const { jobs } = options.runtime;
  const routing = new Routing(options);
  await routing.save();
  jobs.every("save routing state", () => SAVE_EVERY_MS, () => routing.save());
  jobs.every("prune routing decisions", () => PRUNE_EVERY_MS, () => routing.decisions.prune());
  return routing;
}

/** The router of one server: its targets, their health, and the log of its decisions. */
export class Routing implements Router {
  readonly decisions: DecisionLog;
  /** Closes a provider's breakers and lifts its cooldowns and lockouts, on every node. */
  readonly reset: (providerId: string) => void;
  readonly #options: RoutingOptions;
  readonly #health: Health;
  readonly #telemetry: Telemetry;
  readonly #listeners: ((attempt: AttemptReport) => void)[] = [];
  readonly #services: PoolServices;
  #directory: Directory;
  #permissions = new WeakMap<readonly string[], Permissions>();

  constructor(options: RoutingOptions) {
    const { runtime, config, db, cluster } = options;
    this.#options = options;
    this.#health = new Health(config.current.providers, config.current.routing);
    this.#directory = new Directory(this.#health.hosts.values(), config.current.combos);
    this.#telemetry = new Telemetry(runtime.clock.now());
    this.decisions = new DecisionLog(db, runtime, () => config.current.routing.decisions);
    this.reset = shareCooldowns(this.#health, cluster, runtime.clock);
    this.#services = {
      runtime,
      config,
      client: options.client,
      health: this.#health,
      affinities: new Affinities(cluster),
      validator: new SchemaValidator(),
      decisions: this.decisions,
      hooks: checkHooks(options.hooks),
      attemptListeners: this.#listeners,
    };
    runtime.jobs.every("forget conversations", () => HOUR / 4, () => {
      return Promise.resolve(this.#services.affinities.prune(runtime.clock.now() - HOUR));
    });
    runtime.jobs.every("review providers", () => SECOND, () => {
      const { firstTokenMs } = config.current.timeouts;
      return Promise.resolve(this.#health.review(runtime.clock.now(), firstTokenMs));
    });
    this.onBreakerOpen((opening) => runtime.log.warn("breaker opened", { ...opening }));
    config.onChange(({ providers, routing, combos }) => {
      this.#health.follow(providers, routing);
      this.#directory = new Directory(this.#health.hosts.values(), combos);
      this.#permissions = new WeakMap();
    });
  }

  check(request: RouteRequest): void {
    this.#directory.resolve(request);
    readableMessages(request.messages);
    checkProviderOptions(request.providerOptions);
  }

  /** Tells `listener` of every provider call, when its request ends. */
  onAttempt(listener: (attempt: AttemptReport) => void): void {
    this.#listeners.push(listener);
  }

  /** Tells `listener` when this node finds a provider or a key out of service, and back in it. */
  onHealthChange(listener: (change: HealthChange) => void): void {
    this.#health.listeners.push(listener);
  }

  onBreakerOpen(listener: (opening: BreakerOpening) => void): void {
    this.#health.breakerListeners.push(listener);
  }

  /** Whether a request may give this as its `model`. */
  isRoutable(model: string): boolean {
    try {
      this.#directory.resolve({ model });
      return true;
    } catch (error) {
      if (error instanceof AgentError) return false;
      throw error;
    }
  }

  /** Whether a key with these `allowedTargets` may use `model`, which is routable. */
  isAllowed(model: string, allowedTargets: readonly string[]): boolean {
    const pool = this.#directory.resolve({ model });
    return pool.members.length === 0 ||
      new Permissions(allowedTargets, this.#directory).findScope(pool).members.length > 0;
  }

  /** Whether an entry of `allowedTargets` names anything. */
  isKnownTarget(entry: string): boolean {
    const name = entry.trim();
    return this.#directory.host(name.replace(/\/\*?$/, "")) !== undefined || this.isRoutable(name);
  }

  /** The listed models that `caller` may use. */
  eligibleModels(caller: Caller): { providerId: string; model: Model }[] {
    const reachable = this.#findPermissions(caller)?.reachable();
    return this.#directory.targets.filter((target) => reachable?.has(target) ?? true)
      .map(({ host, model }) => ({ providerId: host.provider.id, model }));
  }

  /** The live state of the providers that `caller` may use. */
  status(caller: Caller): Status {
    const { client, runtime, config } = this.#options;
    return new Status({
      directory: this.#directory,
      permissions: this.#findPermissions(caller),
      telemetry: this.#telemetry,
      client,
      now: runtime.clock.now(),
      firstTokenMs: config.current.timeouts.firstTokenMs,
      manages: caller.manages,
    });
  }

  /** Stores the decisions and quota counts that are still only in memory. */
  async save(): Promise<void> {
    const { db, runtime } = this.#options;
    await Promise.all([
      this.decisions.flushQuietCallers(),
      syncQuotas(this.#health, db, runtime.clock),
    ]);
  }

  /** Saves what it can; a store that is away does not hold up a shutdown. */
  async close(): Promise<void> {
    await Promise.allSettled([
      this.decisions.flush(),
      this.save(),
      this.#services.validator.close(),
    ]);
  }

  #findPermissions({ allowedTargets }: Caller): Permissions | undefined {
    if (allowedTargets === undefined) return undefined;
    const permissions = this.#permissions.get(allowedTargets) ??
      new Permissions(allowedTargets, this.#directory);
    this.#permissions.set(allowedTargets, permissions);
    return permissions;
  }

  async route(given: RouteRequest, context: RouteContext): Promise<Outcome> {
    const { account } = context;
    const request = withDefaultModel(given, account.caller);
    const pool = this.#directory.resolve(request);
    const scope = this.#findPermissions(account.caller)?.findScope(pool) ?? openScope(pool);
    const route = pool.composite ? routeComposite : routeToPool;
    const outcome = await route(this.#services, pool, scope, request, context);
    const { kind } = outcome.ending;
    if (kind === "over-budget") account.noteRefusal();
    else if (kind !== "cancelled" && kind !== "not-allowed" && kind !== "blocked") {
      this.#telemetry.add(outcome.latencyMs, kind !== "answered");
    }
    return outcome;
  }
}

function withDefaultModel(request: RouteRequest, { defaultModel }: Caller): RouteRequest {
  const names = request.model !== undefined || request.combo !== undefined;
  return names || defaultModel === undefined ? request : { ...request, model: defaultModel };
}
