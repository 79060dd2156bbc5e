import { z } from "zod";
import { Protocol } from "../config/providers.ts";
import { StrategyName } from "../config/routing.ts";
import { BreakerState, HealthReportOutput, Hold, LastFailure } from "../skills/health_report.ts";
import { OAuthStatus, ProviderHealth } from "../skills/provider_discovery.ts";
import { QuotaRow } from "../skills/quota_management.ts";
import { defineRoute, errorReply, jsonReply, Timestamp } from "./contract.ts";
import * as examples from "./routing_examples.ts";

const Cost = z.number().nullable().describe("In USD; null when a price is unknown.");

export const Decision = z.object({
  id: z.string(),
  taskId: z.string().describe("The id of the task, or of the `/v1` request."),
  via: z.enum(["a2a", "chat", "responses", "messages"]).default("a2a")
    .describe("Where the request came in. Only `a2a` makes a task."),
  owner: z.string().describe("The id of the credential that asked; empty for none."),
  timestamp: Timestamp,
  requested: z.string().describe("The combo or model that was asked for."),
  requestedCombo: z.string().nullable(),
  combo: z.string().nullable().describe("Set only when that combo is known to have run."),
  strategy: StrategyName,
  outcome: z.enum(["answered", "failed", "refused", "cancelled"]),
  provider: z.string().nullable(),
  model: z.string().nullable(),
  reason: z.string().describe("Why that target was chosen, or why none answered."),
  latencyMs: z.number(),
  cost: Cost,
  costIsEstimate: z.boolean(),
  candidates: z.array(z.object({
    target: z.string(),
    score: z.number().nullable()
      .describe("Higher goes first. Null when what the strategy goes by is unknown."),
    factors: z.object({
      health: z.number(),
      quota: z.number(),
      cost: z.number(),
      latency: z.number(),
      fit: z.number(),
    }).optional().describe("For `auto`. Each runs from 0 to 1, and more is better."),
  })).describe("The best five at the first pick."),
  skipped: z.array(z.object({ target: z.string(), reason: z.string() }))
    .describe("The first ten targets that were passed over."),
  moreSkipped: z.boolean(),
  attempts: z.array(z.object({
    target: z.string(),
    connectionId: z.string(),
    outcome: z.string().describe("`success`, `hedge-lost`, or the class of failure."),
    status: z.int().optional().describe("The HTTP status of a failure."),
    latencyMs: z.number(),
    cost: Cost,
  })).describe("In the order they ended."),
}).meta({ id: "RoutingDecision", example: examples.decision });
export type Decision = z.output<typeof Decision>;

const trackRecord = {
  calls: z.int().describe("On this node, since start-up."),
  failures: z.int().describe("Calls that failed, but for those that other providers refused too."),
  latencyMs: z.int().nullable().describe("A running average of the time to the first text."),
};

export const ProviderStatus = z.object({
  id: z.string(),
  name: z.string(),
  protocol: Protocol,
  capabilities: z.array(z.string()),
  freeTier: z.boolean(),
  noAuth: z.boolean(),
  oauth: OAuthStatus,
  modelCount: z.int(),
  connections: z.array(z.string()).describe("An id for each key. Never the key itself."),
  health: ProviderHealth,
  available: z.boolean().describe("Whether any of its models can take a call now."),
  retryAfterMs: z.int().describe("How long until one can."),
  breaker: z.object({
    state: BreakerState,
    failures: z.int().describe("In a row."),
    openUntil: Timestamp.nullable(),
    retryAfterMs: z.int(),
  }),
  holds: z.array(Hold),
  ...LastFailure,
  ...trackRecord,
  inFlight: z.int(),
}).meta({ id: "ProviderStatus", example: examples.provider });
export type ProviderStatus = z.output<typeof ProviderStatus>;

const availability = {
  available: z.boolean(),
  availableAt: Timestamp.nullable().describe("Null while it is available."),
  obstacle: z.string().nullable().describe("Why it is not available."),
};

const Rates = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number().optional(),
  cacheWrite: z.number().optional(),
});

export const ModelStatus = z.object({
  id: z.string().describe("`provider/model`, as a request names it."),
  provider: z.string(),
  model: z.string(),
  contextWindow: z.int().nullable(),
  maxOutputTokens: z.int().nullable(),
  price: Rates.extend({ tiers: z.array(Rates.extend({ aboveInputTokens: z.int() })).optional() })
    .nullable().describe("USD per million tokens; null when unknown."),
  free: z.boolean().describe("Whether its price is known to be 0."),
  images: z.boolean(),
  pdfs: z.boolean(),
  reasoning: z.boolean(),
  uses: z.array(z.string()).describe("What `auto` may choose it for."),
  ...availability,
  ...trackRecord,
}).meta({ id: "ModelStatus", example: examples.model });
export type ModelStatus = z.output<typeof ModelStatus>;

export const ComboStatus = z.object({
  name: z.string(),
  strategy: StrategyName,
  hedgeAfterMs: z.int().nullable(),
  targets: z.array(z.object({
    target: z.string(),
    weight: z.number(),
    free: z.boolean(),
    freeTier: z.boolean(),
    ...availability,
  })),
}).meta({ id: "ComboStatus", example: examples.combo });
export type ComboStatus = z.output<typeof ComboStatus>;

const tags = ["Routing"];
const ProviderId = z.string().trim().min(1).max(256);

export const listDecisions = defineRoute({
  method: "get",
  path: "/api/routing/decisions",
  "x-access": "own",
  operationId: "listRoutingDecisions",
  tags,
  summary: "List routing decisions",
  description: "Why each request went where it did, newest first, with no prompt or answer text. " +
    "A caller without management rights sees only its own.",
  request: {
    query: z.object({
      taskId: z.string().trim().toLowerCase().regex(/^[\w-]{1,128}$/, "must be a task's id")
        .optional().describe("Only the decisions of this task."),
      limit: z.coerce.number().int().min(1).default(50).describe("More than 200 counts as 200.")
        .meta({ example: 20 }),
      offset: z.coerce.number().int().min(0).default(0),
    }),
  },
  responses: {
    200: jsonReply(
      z.object({ decisions: z.array(Decision), total: z.int(), limit: z.int(), offset: z.int() }),
      "A page of decisions.",
    ),
    400: errorReply("A query parameter is not valid."),
  },
});

export const resetProvider = defineRoute({
  method: "post",
  path: "/api/providers/{id}/reset",
  "x-access": "manage",
  operationId: "resetProvider",
  tags,
  summary: "Reset a provider",
  description: "Closes its breakers, lifts its cooldowns and lockouts and forgets its rate-limit " +
    "headers, on every node. Use counted against configured limits stays.",
  request: { params: z.object({ id: ProviderId.meta({ example: "simulated-flaky" }) }) },
  responses: {
    200: jsonReply(z.object({ provider: ProviderStatus }), "The provider after the reset."),
    404: errorReply("No such provider is configured."),
  },
});

export const listModels = defineRoute({
  method: "get",
  path: "/api/models",
  "x-access": "manage",
  operationId: "listModels",
  tags,
  summary: "List models",
  description: "Each model with its limits and price, and whether it can take a call now.",
  request: {
    query: z.object({ provider: ProviderId.optional().describe("Only this provider's models.") }),
  },
  responses: {
    200: jsonReply(z.object({ models: z.array(ModelStatus) }), "The models."),
    404: errorReply("No such provider is configured."),
  },
});

export const getHealth = defineRoute({
  method: "get",
  path: "/api/health",
  "x-access": "manage",
  operationId: "getHealth",
  tags,
  summary: "Get the health report",
  description: "What the `health-report` skill reports. The reply is 200 also when degraded.",
  responses: {
    200: jsonReply(HealthReportOutput.meta({ example: examples.health }), "The report."),
  },
});

export const listQuotas = defineRoute({
  method: "get",
  path: "/api/quota",
  "x-access": "manage",
  operationId: "listQuotas",
  tags,
  summary: "List quotas",
  description: "A row for each provider key, from rate-limit headers and configured limits. " +
    "What is not known is null.",
  responses: {
    200: jsonReply(
      z.object({ quotas: z.array(QuotaRow) }).meta({ example: { quotas: [examples.quota] } }),
      "The quotas.",
    ),
  },
});
