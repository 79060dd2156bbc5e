import type { Config } from "../config/mod.ts";
import { type Caller, type Live, type Runtime, SECOND } from "../core/mod.ts";
import type { Model, ProviderClient } from "../providers/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import type { EndedAttempt } from "./attempt.ts";
import {
  Chooser,
  Conversation,
  Directory,
  Permissions,
  readableMessages,
  useForRole,
} from "./choosing/mod.ts";
import { DecisionLog } from "./decision_log.ts";
import { Dispatch } from "./dispatch.ts";
import { Health, shareHolds, syncQuotas } from "./health/mod.ts";
import { type Ending, Journal } from "./journal.ts";
import { buildDecision, buildOutcome, usdOf } from "./outcome.ts";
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
}

export async function createRouting(options: RoutingOptions): Promise<Routing> {
  const { runtime: { jobs }, cluster } = options;
  const routing = new Routing(options);
  await routing.save();
  jobs.every("save routing state", () => SAVE_EVERY_MS, () => routing.save());
  jobs.every("prune routing decisions", () => PRUNE_EVERY_MS, async () => {
    if (cluster.leads()) await routing.decisions.prune();
  });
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
  #directory: Directory;
  #permissions = new WeakMap<readonly string[], Permissions>();

  constructor(options: RoutingOptions) {
    const { runtime, config, db, cluster } = options;
    this.#options = options;
    this.#health = new Health(config.current.providers, config.current.routing);
    this.#directory = new Directory(this.#health.hosts.values(), config.current.combos);
    this.#telemetry = new Telemetry(runtime.clock.now());
    this.decisions = new DecisionLog(db, runtime, () => config.current.routing.decisions);
    this.reset = shareHolds(this.#health, cluster, runtime.clock);
    config.onChange(({ providers, routing, combos }) => {
      this.#health.follow(providers, routing);
      this.#directory = new Directory(this.#health.hosts.values(), combos);
      this.#permissions = new WeakMap();
    });
  }

  check(request: RouteRequest): void {
    this.#directory.resolve(request);
    readableMessages(request.messages);
  }

  /** Tells `listener` of every provider call as it ends. */
  onAttempt(listener: (attempt: AttemptReport) => void): void {
    this.#listeners.push(listener);
  }

  /** The listed models that `caller` may use. */
  eligibleModels(caller: Caller): { providerId: string; model: Model }[] {
    const reachable = this.#permissionsOf(caller)?.reachable();
    return this.#directory.targets.filter((target) => reachable?.has(target) ?? true)
      .map(({ host, model }) => ({ providerId: host.provider.id, model }));
  }

  /** The live state of the providers that `caller` may use. */
  status(caller: Caller): Status {
    const { client, runtime } = this.#options;
    return new Status({
      directory: this.#directory,
      permissions: this.#permissionsOf(caller),
      telemetry: this.#telemetry,
      client,
      now: runtime.clock.now(),
    });
  }

  /** Stores the decisions and quota counts that are still only in memory. */
  async save(): Promise<void> {
    const { db, runtime } = this.#options;
    await Promise.all([this.decisions.flush(), syncQuotas(this.#health, db, runtime.clock)]);
  }

  /** Saves what it can; a store that is away does not hold up a shutdown. */
  async close(): Promise<void> {
    await Promise.allSettled([this.decisions.flush(), this.save()]);
  }

  #permissionsOf({ allowedTargets }: Caller): Permissions | undefined {
    if (allowedTargets === undefined) return undefined;
    const permissions = this.#permissions.get(allowedTargets) ??
      new Permissions(allowedTargets, this.#directory);
    this.#permissions.set(allowedTargets, permissions);
    return permissions;
  }

  async route(request: RouteRequest, { account, signal, sink }: RouteContext): Promise<Outcome> {
    const { runtime: { clock }, config: { current: config }, client } = this.#options;
    const { maxOutputTokens } = request;
    const { taskId, caller, budgetUsd } = account;
    const startedAt = clock.now();
    const pool = this.#directory.resolve(request);
    const permissions = this.#permissionsOf(caller);
    const members = permissions?.membersOf(pool) ?? pool.members;
    const conversation = new Conversation(request, request.history, pool.smallestWindow);
    const use = useForRole(request.role);
    const settings = config.routing;
    const chooser = new Chooser({
      pool,
      members,
      permissions,
      conversation,
      use,
      maxOutputTokens,
      budgetUsd,
      account,
      settings,
    });
    const journal = new Journal();
    const ending: Ending = members.length === 0 && pool.members.length > 0
      ? { kind: "not-allowed" }
      : await new Dispatch({
        request,
        conversation,
        hedgeAfterMs: pool.hedgeAfterMs,
        signal,
        sink,
        chooser,
        account,
        journal,
        health: this.#health,
        client,
        clock,
        config,
        onAttempt: this.#report,
      }).run();
    const latencyMs = clock.now() - startedAt;
    const hasProviders = config.providers.length > 0;
    const finished = {
      request,
      pool,
      chooser,
      journal,
      ending,
      startedAt,
      latencyMs,
      hasProviders,
    };
    const result = buildOutcome(finished);
    const decision = buildDecision(finished, result, { taskId, owner: caller.owner });
    this.decisions.add(decision);
    for (const { choice: { member: { target } }, outcome, result } of journal.failedAttempts) {
      const fields = { taskId, target: target.name, outcome, status: result.failure?.status };
      this.#options.runtime.log.warn("provider call failed", fields);
    }
    if (decision.outcome === "answered" || decision.outcome === "failed") {
      this.#telemetry.add(latencyMs, decision.outcome === "failed");
    }
    return result;
  }

  readonly #report = ({ choice, outcome, latencyMs, charge }: EndedAttempt): void => {
    const { providerId: provider, model } = choice.plan;
    for (const listener of this.#listeners) {
      const label = choice.member.target.madeUp ? null : model.id;
      listener({
        provider,
        model: label,
        outcome,
        latencyMs,
        costUsd: usdOf(charge),
        usage: charge.usage,
      });
    }
  };
}
