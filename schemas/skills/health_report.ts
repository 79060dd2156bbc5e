import { z } from "zod";
import { Timestamp } from "../routes/contract.ts";

export const HealthReportInput = z.object({}).meta({ id: "HealthReportInput" });

export const BreakerState = z.enum(["closed", "open", "half-open"]).describe(
  "`closed` lets calls through, `open` stops them, and `half-open` lets a trial through.",
);

export const Hold = z.object({
  provider: z.string().describe("The provider's id."),
  kind: z.enum(["cooldown", "lockout"]).describe(
    "A `cooldown` waits out a rate limit. A `lockout` sets a failing key or model aside.",
  ),
  cause: z.string().describe("The class of failure behind it, such as `rate-limit`."),
  connectionId: z.string().nullable().describe("Null when it covers every key."),
  model: z.string().nullable().describe("Null when it covers every model."),
  until: Timestamp,
  retryAfterMs: z.int().describe("How long until it ends."),
}).meta({ id: "Hold", description: "A cooldown or a lockout that is in force." });
export type Hold = z.output<typeof Hold>;

export const HealthCheck = z.object({
  name: z.string().describe("The service that was checked."),
  healthy: z.boolean()
    .describe("Whether it works."),
  detail: z.string().describe("What the check found."),
})
  .meta({ id: "HealthCheck" });
export type HealthCheck = z.output<typeof HealthCheck>;

export const LastFailure = {
  lastFailure: Timestamp.nullable(),
  lastFailureReason: z.string().nullable().describe(
    "Its class and cause. Only management sees a provider's own words.",
  ),
};

export const HealthReportOutput = z.object({
  status: z.enum(["healthy", "degraded"]).describe(
    "Degraded by a provider that is failing, stalled or out of quota, by any cooldown or " +
      "lockout, or by a failed check.",
  ),
  providerSummary: z.object({
    total: z.int().describe("The configured providers."),
    healthy: z.int()
      .describe("Those that work."),
    degradedCount: z.int().describe("Those in `degradedProviders`."),
  })
    .describe("A provider that is untested is neither healthy nor degraded."),
  degradedProviders: z.array(z.object({
    provider: z.string().describe("The provider's id."),
    state: z.enum([
      "open",
      "half-open",
      "cooldown",
      "lockout",
      "out-of-quota",
      "failing",
      "stalled",
    ])
      .describe("The breaker's state; while that is closed, what else is wrong."),
    failures: z.int().describe("Failures in a row that count toward the breaker."),
    retryAfterMs: z.int().describe("How long until it can take a call."),
    ...LastFailure,
  })).describe("The providers that are in trouble."),
  activeRateLimits: z.int().describe("The number of cooldowns."),
  lockoutCount: z.int().describe("The number of lockouts."),
  cooldowns: z.array(Hold).describe("The keys and models that are waiting out a rate limit."),
  lockouts: z.array(Hold)
    .describe("The keys and models that are set aside because they fail."),
  checks: z.array(HealthCheck).describe("Other services that this server depends on."),
  telemetry: z.object({
    count: z.int().describe("Routed requests that were answered or failed, since start-up."),
    avg: z.number().describe("The mean latency, in ms."),
    p50: z.number().describe("The median latency, in ms."),
    p95: z.number().describe("The 95th percentile of latency, in ms."),
    p99: z.number().describe("The 99th percentile of latency, in ms."),
    errorRate: z.number().describe("From 0 to 1."),
    uptime: z.int().describe("In seconds."),
  }).describe("For this node. Latencies, in ms, and the error rate cover the last 1,000 requests."),
}).meta({ id: "HealthReportOutput" });
export type HealthReportOutput = z.output<typeof HealthReportOutput>;
