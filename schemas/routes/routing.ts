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
  id: z.string().describe("The decision's own id."),
  taskId: z.string().describe("The id of the task, or of the `/v1` request."),
  via: z.enum(["a2a", "chat", "responses", "messages"]).default("a2a")
    .describe("Where the request came in. Only `a2a` makes a task."),
  owner: z.string().describe("The id of the credential that asked; empty for none."),
  timestamp: Timestamp,
  requested: z.string().describe("The combo or model that was asked for."),
  requestedCombo: z.string().nullable().describe("The combo that the request named, if any."),
  combo: z.string().nullable().describe("Set only when that combo is known to have run."),
  strategy: StrategyName.describe("How the targets were ordered."),
  outcome: z.enum(["answered", "failed", "refused", "cancelled"]).describe(
    "How the request ended. `refused`: a budget or the key's limits allowed no call.",
  ),
  provider: z.string().nullable().describe("The provider that answered, if one did."),
  model: z.string().nullable().describe("The model that answered, if one did."),
  reason: z.string().describe("Why that target was chosen, or why none answered."),
  latencyMs: z.number().describe("How long routing took, with every attempt."),
  cost: Cost,
  costIsEstimate: z.boolean()
    .describe("Whether `cost` rests on token counts that a provider did not report."),
  candidates: z.array(z.object({
    target: z.string().describe("The candidate, as `provider/model`."),
    score: z.number().nullable()
      .describe("Higher goes first. Null when what the strategy goes by is unknown."),
    factors: z.object({
      health: z.number().describe("How reliably it has answered lately."),
      quota: z.number().describe("How much of its quota is left."),
      cost: z.number().describe("How cheap it is beside the others."),
      latency: z.number().describe("How fast it is beside the others."),
      fit: z.number().describe("How well it suits the kind of task."),
    }).optional().describe("For `auto`. Each runs from 0 to 1, and more is better."),
  })).describe("The best five at the first pick."),
  skipped: z.array(
    z.object({
      target: z.string().describe("The target, as `provider/model`."),
      reason: z.string()
        .describe("Why it was not called."),
    }),
  )
    .describe("The first ten targets that were passed over."),
  moreSkipped: z.boolean().describe("Whether more were passed over than `skipped` lists."),
  attempts: z.array(z.object({
    target: z.string().describe("What was called, as `provider/model`."),
    connectionId: z.string()
      .describe("Which of the provider's keys was used. Never the key itself."),
    outcome: z.string().describe("`success`, `hedge-lost`, or the class of failure."),
    status: z.int().optional().describe("The HTTP status of a failure."),
    latencyMs: z.number().describe("How long the call took."),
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
  id: z.string().describe("The provider's id, as in `provider/model`."),
  name: z.string().describe("Its name, for people."),
  protocol: Protocol.describe("The API that it speaks."),
  capabilities: z.array(z.string()).describe("What it offers, such as `chat` or `vision`."),
  freeTier: z.boolean().describe("Whether it has a free tier."),
  noAuth: z.boolean().describe("Whether it needs no key."),
  oauth: OAuthStatus,
  modelCount: z.int().describe("How many models it has."),
  connections: z.array(z.string()).describe("An id for each key. Never the key itself."),
  health: ProviderHealth,
  available: z.boolean().describe("Whether any of its models can take a call now."),
  retryAfterMs: z.int().describe("How long until one can."),
  breaker: z.object({
    state: BreakerState,
    failures: z.int().describe("In a row."),
    openUntil: Timestamp.nullable(),
    retryAfterMs: z.int().describe("How long until the breaker lets a call through."),
  }).describe("The circuit breaker, which stops calls to a provider that keeps failing."),
  holds: z.array(Hold).describe("The cooldowns and lockouts in force on its keys and models."),
  ...LastFailure,
  ...trackRecord,
  inFlight: z.int().describe("Its calls that are under way on this node."),
}).meta({
  id: "ProviderStatus",
  description: "A provider and its health.",
  example: examples.provider,
});
export type ProviderStatus = z.output<typeof ProviderStatus>;

const availability = {
  available: z.boolean().describe("Whether it can take a call now."),
  availableAt: Timestamp.nullable().describe("Null while it is available."),
  obstacle: z.string().nullable().describe("Why it is not available."),
};

const Rates = z.object({
  input: z.number().describe("For the prompt's tokens."),
  output: z.number().describe("For the answer's tokens, reasoning included."),
  cacheRead: z.number().optional().describe("For tokens read from the prompt cache."),
  cacheWrite: z.number().optional().describe("For tokens written to the prompt cache."),
});

export const ModelStatus = z.object({
  id: z.string().describe("`provider/model`, as a request names it."),
  provider: z.string().describe("The provider's id."),
  model: z.string().describe("The model's id at that provider."),
  contextWindow: z.int().nullable().describe("The most tokens that it reads. Null when unknown."),
  maxOutputTokens: z.int().nullable()
    .describe("The most tokens that it writes. Null when unknown."),
  price: Rates.extend({
    tiers: z.array(Rates.extend({
      aboveInputTokens: z.int()
        .describe("These rates hold for a prompt with more tokens than this."),
    })).optional()
      .describe("Other rates, for long prompts."),
  })
    .nullable().describe("USD per million tokens; null when unknown."),
  free: z.boolean().describe("Whether its price is known to be 0."),
  images: z.boolean().describe("Whether it reads images."),
  pdfs: z.boolean().describe("Whether it reads PDFs."),
  reasoning: z.boolean().describe("Whether it can reason before it answers."),
  uses: z.array(z.string()).describe("What `auto` may choose it for."),
  ...availability,
  ...trackRecord,
}).meta({ id: "ModelStatus", example: examples.model });
export type ModelStatus = z.output<typeof ModelStatus>;

export const ComboStatus = z.object({
  name: z.string().describe("What a request gives as `combo` or `model`."),
  strategy: StrategyName.describe("How its targets are ordered for each request."),
  hedgeAfterMs: z.int().nullable().describe(
    "How long a call may be silent before a second target is called beside it. Null: never.",
  ),
  targets: z.array(z.object({
    target: z.string().describe("The target, as `provider/model`."),
    weight: z.number().describe("Its share of requests under a weighted strategy."),
    free: z.boolean().describe("Whether its price is known to be 0."),
    freeTier: z.boolean().describe("Whether its provider has a free tier."),
    ...availability,
  })).describe("The models that it chooses among."),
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
      offset: z.coerce.number().int().min(0).default(0).describe("How many decisions to skip."),
    }),
  },
  responses: {
    200: jsonReply(
      z.object({
        decisions: z.array(Decision).describe("The decisions, newest first."),
        total: z.int()
          .describe("All matches, before paging."),
        limit: z.int()
          .describe("The page size that was applied."),
        offset: z.int()
          .describe("How many decisions were skipped."),
      }),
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
  request: {
    params: z.object({
      id: ProviderId.meta({ example: "simulated-flaky" })
        .describe("The provider's id."),
    }),
  },
  responses: {
    200: jsonReply(
      z.object({ provider: ProviderStatus }),
      "The provider after the reset.",
    ),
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
    200: jsonReply(
      z.object({
        models: z.array(ModelStatus)
          .describe("The models of the configured providers."),
      }),
      "The models.",
    ),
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
      z.object({ quotas: z.array(QuotaRow).describe("A row for each provider key.") }).meta({
        example: { quotas: [examples.quota] },
      }),
      "The quotas.",
    ),
  },
});
