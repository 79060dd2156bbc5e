import { z } from "zod";
import { Timestamp } from "../routes/contract.ts";

export const HealthReportInput = z.object({}).meta({ id: "HealthReportInput" });

export const BreakerState = z.enum(["closed", "open", "half-open"]);

export const Hold = z.object({
  provider: z.string(),
  kind: z.enum(["cooldown", "lockout"]),
  cause: z.string().describe("The class of failure behind it, such as `rate-limit`."),
  connectionId: z.string().nullable().describe("Null when it covers every key."),
  model: z.string().nullable().describe("Null when it covers every model."),
  until: Timestamp,
  retryAfterMs: z.int(),
}).meta({ id: "Hold", description: "A cooldown or a lockout that is in force." });
export type Hold = z.output<typeof Hold>;

export const HealthCheck = z.object({ name: z.string(), healthy: z.boolean(), detail: z.string() })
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
  providerSummary: z.object({ total: z.int(), healthy: z.int(), degradedCount: z.int() })
    .describe("A provider that is untested is neither healthy nor degraded."),
  degradedProviders: z.array(z.object({
    provider: z.string(),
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
    retryAfterMs: z.int(),
    ...LastFailure,
  })),
  activeRateLimits: z.int().describe("The number of cooldowns."),
  lockoutCount: z.int(),
  cooldowns: z.array(Hold),
  lockouts: z.array(Hold),
  checks: z.array(HealthCheck).describe("Other services that this server depends on."),
  telemetry: z.object({
    count: z.int().describe("Routed requests that were answered or failed, since start-up."),
    avg: z.number(),
    p50: z.number(),
    p95: z.number(),
    p99: z.number(),
    errorRate: z.number().describe("From 0 to 1."),
    uptime: z.int().describe("In seconds."),
  }).describe("For this node. Latencies, in ms, and the error rate cover the last 1,000 requests."),
}).meta({ id: "HealthReportOutput" });
export type HealthReportOutput = z.output<typeof HealthReportOutput>;
