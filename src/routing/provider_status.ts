import type { ProviderStatus } from "../../schemas/routes/routing.ts";
import type { HealthCheck, HealthReportOutput, Hold } from "../../schemas/skills/health_report.ts";
import { isoTime, SECOND } from "../core/mod.ts";
import type { Provider, TokenStatus } from "../providers/mod.ts";
import { isFree } from "./choosing/mod.ts";
import { describeFailure, type Host } from "./health/mod.ts";

export function listCapabilities(
  { models, freeTier, local, gateway }: Provider,
): string[] {
  const offered = {
    "chat": true,
    "vision": models.some((model) => model.images),
    "pdf": models.some((model) => model.pdfs),
    "reasoning": models.some((model) => model.reasoning),
    "free": freeTier || models.some(isFree),
    "local": local,
    "gateway": gateway,
  };
  return Object.entries(offered).filter(([, has]) => has).map(([name]) => name);
}

export function describeProvider(
  host: Host,
  oauth: TokenStatus | null,
  { now, firstTokenMs, manages }: { now: number; firstTokenMs: number; manages: boolean },
): ProviderStatus {
  const { provider, breaker, record, lastFailure } = host;
  const holds = listHolds(host, now);
  const readyAt = soonestCall(host, now);
  const state = breaker.state(now);
  const stalled = host.isStalled(now, firstTokenMs);
  let health: ProviderStatus["health"] = record.latest === "success" ? "healthy" : "unknown";
  if (holds.length > 0) health = record.latest === "success" ? "recovering" : "failing";
  if (record.latest === "failure") health = "failing";
  if (stalled) health = "stalled";
  if (state === "open" || state === "closed" && readyAt > now) health = "down";
  const silentSeconds = Math.floor(host.silence.durationMs(now) / SECOND);
  const lastCause = lastFailure ? describeFailure(lastFailure.failure, manages) : null;
  return {
    id: provider.id,
    name: provider.name,
    protocol: provider.protocol,
    capabilities: listCapabilities(provider),
    freeTier: provider.freeTier,
    noAuth: provider.noAuth,
    oauth,
    modelCount: provider.models.length,
    connections: provider.connections.map(({ id }) => id),
    health,
    available: readyAt <= now,
    retryAfterMs: Math.ceil(Math.max(readyAt - now, 0)),
    breaker: {
      state,
      failures: breaker.failures,
      openUntil: state === "open" ? isoTime(breaker.until) : null,
      retryAfterMs: Math.max(breaker.until - now, 0),
    },
    holds,
    lastFailure: lastFailure ? isoTime(lastFailure.at) : null,
    lastFailureReason: stalled
      ? `overdue: calls have waited ${silentSeconds} s with no answer, so it may be hung`
      : lastCause,
    calls: record.calls,
    failures: record.failures,
    inFlight: record.inFlight,
    latencyMs: record.latencyMs && Math.round(record.latencyMs),
  };
}

export function buildHealthReport(
  providers: ProviderStatus[],
  checks: HealthCheck[],
  telemetry: HealthReportOutput["telemetry"],
): HealthReportOutput {
  const degraded = providers
    .filter(({ health }) => health !== "healthy" && health !== "unknown");
  const holds = providers.flatMap((provider) => provider.holds);
  const cooldowns = holds.filter(({ kind }) => kind === "cooldown");
  const lockouts = holds.filter(({ kind }) => kind === "lockout");
  return {
    status: degraded.length === 0 && checks.every(({ healthy }) => healthy)
      ? "healthy"
      : "degraded",
    providerSummary: {
      total: providers.length,
      healthy: providers.filter(({ health }) => health === "healthy").length,
      degradedCount: degraded.length,
    },
    degradedProviders: degraded.map((provider) => ({
      provider: provider.id,
      state: nameTrouble(provider),
      failures: provider.breaker.failures,
      retryAfterMs: Math.max(provider.retryAfterMs, provider.breaker.retryAfterMs) ||
        (provider.holds[0]?.retryAfterMs ?? 0),
      lastFailure: provider.lastFailure,
      lastFailureReason: provider.lastFailureReason,
    })),
    activeRateLimits: cooldowns.length,
    lockoutCount: lockouts.length,
    cooldowns,
    lockouts,
    checks,
    telemetry,
  };
}

function nameTrouble(
  { breaker, holds: [hold], health }: ProviderStatus,
): HealthReportOutput["degradedProviders"][number]["state"] {
  if (breaker.state !== "closed") return breaker.state;
  return hold?.kind ?? (health === "failing" || health === "stalled" ? health : "out-of-quota");
}

function soonestCall(host: Host, now: number): number {
  if (host.targets.size === 0) {
    return Math.max(
      host.breaker.readyAt(now),
      Math.min(...host.keys.map((key) => key.readyAt(now))),
    );
  }
  return Math.min(...[...host.targets.values()].map((target) => target.readyAt(now)));
}

/** A model whose own breaker is open counts as locked out, unless the provider's covers it. */
function listHolds(host: Host, now: number): Hold[] {
  const provider = host.provider.id;
  const tripped = host.breaker.state(now) !== "closed" ? [] : host.everyTarget()
    .filter(({ breaker }) => breaker.state(now) === "open")
    .map(({ model, breaker: { until } }) =>
      ({ kind: "lockout", cause: "broken", connection: null, model: model.id, until }) as const
    );
  return [...host.activeCooldowns(now), ...tripped].map((
    { kind, cause, connection, model, until },
  ) => ({
    provider,
    kind,
    cause,
    connectionId: connection,
    model: model ?? null,
    until: isoTime(until),
    retryAfterMs: Math.ceil(until - now),
  }));
}
