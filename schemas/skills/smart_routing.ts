import { z } from "zod";
import { Timestamp } from "../routes/contract.ts";
import { ResponseFormat } from "../turn.ts";

const Name = z.string().trim().max(256).regex(/^\P{Cc}*$/u, "must not hold control characters");

export const SmartRoutingInput = z.object({
  model: Name.nullish().describe(
    "`auto` (the default), an `auto/…` variant, `provider/model`, a bare model id, or a combo.",
  ),
  combo: Name.min(1, "must not be blank").nullish().describe("A combo's name. Overrides `model`."),
  budget: z.number().nonnegative().nullish()
    .describe("The most this task may cost, in USD. 0 allows free targets only."),
  role: Name.nullish().describe("The kind of task, such as `coding` or `analysis`. Guides `auto`."),
  max_tokens: z.int().positive().nullish().describe("A cap on the answer's length."),
  temperature: z.number().min(0).max(2).nullish(),
  top_p: z.number().min(0).max(1).nullish(),
  stop: z.union([z.string(), z.array(z.string())]).nullish()
    .describe("Text at which the answer ends."),
  response_format: ResponseFormat.nullish().describe("As in OpenAI's Chat Completions."),
}).meta({ id: "SmartRoutingInput" });
export type SmartRoutingInput = z.output<typeof SmartRoutingInput>;

export const TraceEvent = z.object({
  event: z.enum([
    "primary_selected",
    "fallback_needed",
    "fallback_selected",
    "retry_started",
    "hedge_started",
    "hedge_lost",
    "attempt_failed",
    "attempt_cancelled",
  ]).describe(
    "`fallback_needed` names a target that failed and was passed over for another; " +
      "`attempt_failed` one that failed and was not.",
  ),
  provider: z.string(),
  model: z.string(),
  reason: z.string(),
  timestamp: Timestamp,
}).meta({ id: "TraceEvent" });
export type TraceEvent = z.output<typeof TraceEvent>;

export const SmartRoutingOutput = z.object({
  routing_explanation: z.string().describe(
    'Starts `Selected MODEL via provider "PROVIDER"` when there is an answer.',
  ),
  requested_combo: z.string().nullable().describe("The request's `combo`."),
  dispatched_model: z.string().describe("The combo's name if one was given, else `model`."),
  response_model: z.string().nullable().describe("The model that answered."),
  confirmed_combo: z.string().nullable().describe("The combo that really ran."),
  provider: z.string().nullable().describe("The provider that answered."),
  cost_envelope: z.object({
    estimated: z.number().nullable()
      .describe("Made before the first call; null when its price is unknown."),
    actual: z.number().nullable()
      .describe("Every billed attempt together; null when one of them has no known price."),
    actual_is_estimate: z.boolean()
      .describe("Whether `actual` rests on token counts that a provider did not report."),
    currency: z.literal("USD"),
  }),
  cache_savings: z.number().optional().describe(
    "USD that prompt caching saved over every attempt; negative when writing to the cache " +
      "cost more. Absent when it made no difference.",
  ),
  resilience_trace: z.array(TraceEvent).describe("What happened, in order."),
  policy_verdict: z.object({ allowed: z.boolean(), reason: z.string() }),
  usage: z.object({
    prompt_tokens: z.int().describe("Cached tokens included."),
    completion_tokens: z.int().describe("Reasoning tokens included."),
    total_tokens: z.int(),
    cache_read_tokens: z.int(),
    cache_write_tokens: z.int(),
    reasoning_tokens: z.int(),
    estimated: z.boolean(),
  }).nullable().describe("The tokens of the call that answered."),
  finish_reason: z.enum(["stop", "length", "tool_calls", "content_filter"]).nullable(),
  truncated: z.boolean().describe("Whether the answer stopped at the output cap."),
  dropped_turns: z.int().optional()
    .describe("How many of the conversation's oldest turns were left out to fit the model."),
  retry_after_ms: z.int().optional().describe("After a failure: when trying again may work."),
}).meta({ id: "SmartRoutingOutput" });
export type SmartRoutingOutput = z.output<typeof SmartRoutingOutput>;
