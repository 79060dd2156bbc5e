import {
  type HealthCheck,
  HealthReportInput,
  HealthReportOutput,
} from "../../schemas/skills/health_report.ts";
import { NO_PROVIDERS, type Routing } from "../routing/mod.ts";
import { report, table } from "./report.ts";
import { defineSkill, type Skill } from "./skill.ts";

/** An unhealthy one among `extraChecks` makes the report degraded. */
export function healthReport(
  routing: Routing,
  extraChecks: () => HealthCheck[] = () => [],
): Skill<unknown, HealthReportOutput> {
  return defineSkill({
    id: "health-report",
    name: "Health Report",
    description: "Reports each provider's circuit breaker, cooldowns and lockouts, with recent " +
      "latency and error rate.",
    tags: ["health", "resilience"],
    examples: ["Show the health of every provider"],
    input: HealthReportInput,
    output: HealthReportOutput,

    run({ caller }) {
      const status = routing.status(caller);
      const health = status.health(extraChecks());
      const { providerSummary: { healthy, total, degradedCount }, cooldowns, lockouts, checks } =
        health;
      const untested = total - healthy - degradedCount;
      return report("Health report", [
        `Status: **${health.status}**. ${healthy} of ${total} providers are fully in service` +
        (untested > 0 ? `, and ${untested} untested.` : "."),
        total === 0 ? NO_PROVIDERS : table(
          ["Provider", "Health", "Breaker", "Calls", "Failures", "Latency (ms)", "Last failure"],
          status.providers().map((provider) => [
            provider.id,
            provider.health,
            provider.breaker.openUntil
              ? `open until ${provider.breaker.openUntil}`
              : provider.breaker.state,
            provider.calls,
            provider.failures,
            provider.latencyMs,
            provider.lastFailureReason ?? "none",
          ]),
        ),
        table(
          ["Provider", "Hold", "Cause", "Key", "Model", "Until"],
          [...cooldowns, ...lockouts].map((
            { provider, kind, cause, connectionId, model, until },
          ) => [provider, kind, cause, connectionId ?? "all", model ?? "all", until]),
        ),
        table(
          ["Service", "Healthy", "Detail"],
          checks.map((check) => [check.name, check.healthy, check.detail]),
        ),
        describeTelemetry(health.telemetry),
      ], health);
    },
  });
}

function describeTelemetry(telemetry: HealthReportOutput["telemetry"]): string {
  const { count, p50, p95, p99, errorRate, uptime } = telemetry;
  const routed = `Requests routed in ${uptime} s of uptime: ${count}.`;
  if (count === 0) return routed;
  return `${routed} Of the recent ones, ${(errorRate * 100).toFixed(1)}% failed; latency is ` +
    `${p50} ms at p50, ${p95} ms at p95 and ${p99} ms at p99.`;
}
