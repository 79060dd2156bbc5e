// OpenAI's Chat Completions, as served at /v1/chat/completions.
import { z } from "zod";
import { ChatMessage, ChatTool, ChatToolCall, ChatToolChoice } from "../chat.ts";
import { ReasoningEffort, ResponseFormat } from "../turn.ts";
import {
  Cost,
  ModelName,
  OutputCap,
  PASSES_THROUGH,
  Streams,
  Temperature,
  TokenCount,
  TopP,
  typeTag,
} from "./common.ts";

export const ChatCompletionRequest = z.object({
  model: ModelName,
  messages: z.array(ChatMessage).min(1).describe("The whole conversation. None of it is dropped."),
  tools: z.array(ChatTool).nullish().describe("The functions that the model may call."),
  tool_choice: ChatToolChoice.nullish(),
  parallel_tool_calls: z.boolean().nullish().describe("False allows one call a turn."),
  max_completion_tokens: OutputCap.nullish(),
  max_tokens: OutputCap.nullish().describe("The older name of `max_completion_tokens`."),
  temperature: Temperature,
  top_p: TopP,
  seed: z.int().nullish().describe("Asks for a repeatable answer."),
  stop: z.union([z.string(), z.array(z.string())]).nullish().describe("Text that ends the answer."),
  response_format: ResponseFormat.nullish().describe("Asks for JSON, which is then checked."),
  reasoning_effort: ReasoningEffort.nullish().describe("How long a reasoning model thinks."),
  include_reasoning: z.boolean().nullish().describe(
    "Asks for `reasoning_content`. The default is true where `reasoning_effort` is set.",
  ),
  stream: Streams,
  stream_options: z.object({
    include_usage: z.boolean().nullish().describe("Adds a last chunk with the usage and cost."),
  }).nullish().describe("Options for a stream."),
  prompt_cache_key: z.string().nullish().describe("Names the conversation."),
}).meta({ id: "ChatCompletionRequest", description: PASSES_THROUGH });
export type ChatCompletionRequest = z.output<typeof ChatCompletionRequest>;

const ChatUsage = z.object({
  prompt_tokens: TokenCount.describe("The whole prompt, cached or not."),
  completion_tokens: TokenCount.describe("The answer, with its reasoning."),
  total_tokens: TokenCount.describe("Both together."),
  prompt_tokens_details: z.object({
    cached_tokens: TokenCount.optional().describe("Read from the provider's cache."),
    cache_write_tokens: TokenCount.optional().describe("Written to it."),
  }).nullish().describe("Parts of `prompt_tokens`."),
  completion_tokens_details: z.object({
    reasoning_tokens: TokenCount.optional().describe("Spent on reasoning."),
  }).nullish().describe("Parts of `completion_tokens`."),
  cost: Cost,
}).meta({ id: "ChatUsage", description: "The answering call's tokens, and the request's cost." });
export type ChatUsage = z.output<typeof ChatUsage>;

const heading = {
  id: z.string().describe("The completion's id."),
  created: z.int().describe("When it was made, in Unix seconds."),
  model: z.string().describe("The model that answered."),
};

const said = {
  content: z.string().nullish().describe("The answer's text."),
  refusal: z.string().nullish().describe("What the model said in refusing."),
  reasoning_content: z.string().nullish().describe("The model's reasoning."),
};

const ChoiceIndex = z.int().describe("Always 0.");
const FinishReason = z.string().describe("`stop`, `length` or `tool_calls`.");

export const ChatCompletion = z.object({
  ...heading,
  object: typeTag("chat.completion"),
  choices: z.array(z.object({
    index: ChoiceIndex,
    message: z.object({
      role: typeTag("assistant"),
      ...said,
      tool_calls: z.array(ChatToolCall).nullish().describe("The tools to run."),
    }).describe("Send it back unchanged with the next turn."),
    finish_reason: FinishReason,
  })).describe("The one answer."),
  usage: ChatUsage,
}).meta({ id: "ChatCompletion" });
export type ChatCompletion = z.output<typeof ChatCompletion>;

const ToolCallDelta = z.object({
  ...ChatToolCall.partial().shape,
  index: z.int().describe("Which call this is a piece of."),
  function: ChatToolCall.shape.function.partial().optional().describe("A piece of the call."),
});

const ChatDelta = z.object({
  role: typeTag("assistant").optional(),
  ...said,
  tool_calls: z.array(ToolCallDelta).nullish().describe("Pieces of the tool calls."),
}).describe("What to append.");
export type ChatDelta = z.output<typeof ChatDelta>;

export const ChatCompletionChunk = z.object({
  ...heading,
  object: typeTag("chat.completion.chunk"),
  choices: z.array(z.object({
    index: ChoiceIndex,
    delta: ChatDelta,
    finish_reason: FinishReason.nullish(),
  })).describe("Empty in the chunk that has the usage."),
  usage: ChatUsage.nullish(),
}).meta({ id: "ChatCompletionChunk" });
export type ChatCompletionChunk = z.output<typeof ChatCompletionChunk>;
