import { z } from "zod";
import { ChatTextPart, ChatTool, ChatToolCall, ChatToolChoice } from "../chat.ts";
import { JsonObject, Timestamp } from "../routes/contract.ts";
import { ReasoningEffort, ResponseFormat } from "../turn.ts";
import { TaskInput } from "./task_input.ts";

const Name = z.string().trim().max(256).regex(/^\P{Cc}*$/u, "must not hold control characters");

export const SmartRoutingInput = z.object({
  model: Name.nullish().describe(
    "`auto` (the default), an `auto/…` variant, `provider/model`, a bare model id, or a combo.",
  ),
  combo: Name.min(1, "must not be blank").nullish().describe(
    "The name of a combo: a list of models, with a strategy for choosing among them. Overrides `model`.",
  ),
  ...TaskInput.shape,
  role: Name.nullish().describe("The kind of task, such as `coding` or `analysis`. Guides `auto`."),
  max_tokens: z.int().positive().nullish().describe("A cap on the answer's length."),
  max_completion_tokens: z.int().positive().nullish()
    .describe("The same as `max_tokens`. Given both, the lower holds."),
  temperature: z.number().min(0).max(2).nullish().describe("Higher is more varied."),
  top_p: z.number().min(0).max(1).nullish().describe("Samples from this share of likely tokens."),
  seed: z.int().nullish().describe("Asks for the same answer to the same prompt."),
  stop: z.union([z.string(), z.array(z.string())]).nullish()
    .describe("Text at which the answer ends."),
  response_format: ResponseFormat.nullish().describe("As in OpenAI's Chat Completions."),
  system: z.union([z.string(), z.array(ChatTextPart)], { error: "expected text" }).nullish()
    .describe("The system prompt."),
  tools: z.array(ChatTool).nullish().describe("The tools that the model may call."),
  tool_choice: ChatToolChoice.nullish().describe(
    "As in Chat Completions. One that forces a call holds only for the message that it came with.",
  ),
  parallel_tool_calls: z.boolean().nullish().describe("False allows one call in a round."),
  reasoning_effort: ReasoningEffort.nullish().describe("How hard a reasoning model thinks."),
  include_reasoning: z.boolean().nullish()
    .describe("Returns the model's reasoning, apart from the answer."),
  provider_options: z.record(z.string(), JsonObject).nullish()
    .describe("Extra fields for the request's body, by provider id."),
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
    "`primary_selected`: the first call began. `fallback_needed`: this target failed and was " +
      "passed over for another, which `fallback_selected` names. `attempt_failed`: it failed " +
      "and no other took over. `retry_started`: it was called again. `hedge_started`: it was " +
      "called beside a slow call. `hedge_lost`: it was aborted as the slower of the two. " +
      "`attempt_cancelled`: the task ended during this call.",
  ),
  provider: z.string().describe("The provider of the target that the event is about."),
  model: z.string().describe("That target's model."),
  reason: z.string().describe("Why it happened, in words."),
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
      .describe("USD, estimated before the first call; null when its price is unknown."),
    actual: z.number().nullable()
      .describe("USD for every billed attempt together; null when one of them has no known price."),
    actual_is_estimate: z.boolean()
      .describe("Whether `actual` rests on token counts that a provider did not report."),
    currency: z.literal("USD").describe("The currency of both amounts."),
  }).describe("What the task cost, over all its rounds."),
  cache_savings: z.number().optional().describe(
    "USD that prompt caching saved over every attempt; negative when writing to the cache " +
      "cost more. Absent when it made no difference.",
  ),
  resilience_trace: z.array(TraceEvent).describe("What happened, in order."),
  policy_verdict: z.object({
    allowed: z.boolean().describe(
      "False when a budget or the key's `allowedTargets` kept every call from being made.",
    ),
    reason: z.string()
      .describe("Why it was allowed or refused, in words."),
  })
    .describe("Whether the budget and the key's limits let the request be made."),
  usage: z.object({
    prompt_tokens: z.int().describe("Cached tokens included."),
    completion_tokens: z.int().describe("Reasoning tokens included."),
    total_tokens: z.int().describe("The prompt's and the completion's together."),
    cache_read_tokens: z.int()
      .describe("The prompt's tokens that were read from the provider's cache."),
    cache_write_tokens: z.int().describe("The prompt's tokens that were written to that cache."),
    reasoning_tokens: z.int().describe("The completion's tokens that were spent on reasoning."),
    estimated: z.boolean()
      .describe("Whether these counts are estimates, because the provider reported none."),
  }).nullable().describe("The tokens of the call that answered."),
  finish_reason: z.enum(["stop", "length", "tool_calls", "content_filter"]).nullable().describe(
    "Why the model stopped. `stop`: it had finished. `length`: the output cap or the budget" +
      " cut it. `tool_calls`: it waits for tools' results. `content_filter`: the provider's " +
      "filter refused. Null when there is no answer.",
  ),
  tool_calls: z.array(ChatToolCall).optional()
    .describe("In the OmniRoute dialect: the calls to run. Send them back as they are."),
  reasoning: z.string().optional()
    .describe("In the OmniRoute dialect, with `include_reasoning`: the model's reasoning."),
  truncated: z.boolean().describe("Whether the answer stopped at the output cap."),
  dropped_turns: z.int().optional()
    .describe("How many of the conversation's oldest turns were left out to fit the model."),
  retry_after_ms: z.int().optional().describe("After a failure: when trying again may work."),
}).meta({ id: "SmartRoutingOutput" });
export type SmartRoutingOutput = z.output<typeof SmartRoutingOutput>;
