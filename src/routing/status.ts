import type { ComboStatus, ModelStatus, ProviderStatus } from "../../schemas/routes/routing.ts";
import type { HealthCheck, HealthReportOutput } from "../../schemas/skills/health_report.ts";
import type { QuotaRow } from "../../schemas/skills/quota_management.ts";
import { isoTime } from "../core/mod.ts";
import type { ProviderClient } from "../providers/mod.ts";
import { describeObstacle, type Directory, isFree, type Permissions } from "./choosing/mod.ts";
import type { Host, Target } from "./health/mod.ts";
import { buildHealthReport, describeProvider, listCapabilities } from "./provider_status.ts";
import { describeQuota } from "./quota_status.ts";
import type { Telemetry } from "./telemetry.ts";

export interface StatusOptions {
  directory: Directory;
  /** Absent for a caller who may use everything. */
  permissions: Permissions | undefined;
  telemetry: Telemetry;
  client: ProviderClient;
  now: number;
  firstTokenMs: number;
  /** Whether the caller may read providers' own words, which can quote another caller's prompt. */
  manages: boolean;
}

/** The router's state at one moment, as far as one caller may use it. */
export class Status {
  readonly #options: StatusOptions;
  readonly #targets: readonly Target[];
  readonly #hosts: readonly Host[];

  constructor(options: StatusOptions) {
    const { directory, permissions } = options;
    const reachable = permissions?.reachable();
    const hosts = reachable && new Set([...reachable].map(({ host }) => host));
    this.#options = options;
    this.#targets = directory.targets.filter((target) => reachable?.has(target) ?? true);
    this.#hosts = directory.hosts.filter((host) => hosts?.has(host) ?? true);
  }

  providers(): ProviderStatus[] {
    const { client } = this.#options;
    return this.#hosts.map((host) =>
      describeProvider(host, client.oauthStatus(host.provider), this.#options)
    );
  }

  provider(id: string): ProviderStatus | undefined {
    const host = this.#options.directory.host(id);
    return this.providers().find((provider) => provider.id === host?.provider.id);
  }

  /** Whether the provider has a model with the capability that can take a call now. */
  canServe(providerId: string, capability: string): boolean {
    const { directory, now } = this.#options;
    const host = directory.host(providerId);
    if (host === undefined || host.targets.size === 0) return host?.provider.gateway ?? false;
    return this.#targets.some((target) =>
      target.host === host && target.readyAt(now) <= now &&
      listCapabilities({ ...host.provider, models: [target.model] }).includes(capability)
    );
  }

  models(): ModelStatus[] {
    return this.#targets.map((target) => {
      const { id, contextWindow, maxOutputTokens, price, images, pdfs, reasoning } = target.model;
      const { calls, failures, latencyMs } = target.record;
      return {
        id: target.name,
        provider: target.host.provider.id,
        model: id,
        contextWindow,
        maxOutputTokens,
        price: price && { ...price, tiers: price.tiers && [...price.tiers] },
        free: isFree(target.model),
        images,
        pdfs,
        reasoning,
        uses: [...target.model.uses],
        ...this.#availability(target),
        calls,
        failures,
        latencyMs: latencyMs && Math.round(latencyMs),
      };
    });
  }

  /** The config's combos, or the `auto` variants. */
  groups(kind: "combo" | "auto"): ComboStatus[] {
    const { directory, permissions } = this.#options;
    return directory.groups.filter((pool) => pool.kind === kind).flatMap((pool) => {
      const members = permissions?.findScope(pool).members ?? pool.members;
      if (permissions && members.length === 0) return [];
      return {
        name: pool.name,
        strategy: pool.recipe?.kind ?? pool.strategy,
        hedgeAfterMs: pool.hedgeAfterMs ?? null,
        targets: members.map(({ target, weight }) => ({
          target: target.name,
          weight,
          free: isFree(target.model),
          freeTier: target.host.provider.freeTier,
          ...this.#availability(target),
        })),
      };
    });
  }

  /** A row for each key. */
  quotas(): QuotaRow[] {
    const { client, now } = this.#options;
    return this.#hosts.flatMap((host) =>
      host.keys.map((key) => describeQuota(host, key, client.oauthStatus(host.provider), now))
    );
  }

  /** `checks` are the parts of the server, other than providers, that can be unwell. */
  health(checks: HealthCheck[]): HealthReportOutput {
    const { telemetry, now } = this.#options;
    return buildHealthReport(this.providers(), checks, telemetry.summary(now));
  }

  #availability(target: Target): Pick<ModelStatus, "available" | "availableAt" | "obstacle"> {
    const { now } = this.#options;
    const readyAt = target.readyAt(now);
    return readyAt <= now ? { available: true, availableAt: null, obstacle: null } : {
      available: false,
      availableAt: isoTime(readyAt),
      obstacle: describeObstacle(target, now),
    };
  }
}
