// Anthropic's Messages, as served at /v1/messages.
import { z } from "zod";
import { JsonObject } from "../routes/contract.ts";
import { ReasoningEffort } from "../turn.ts";
import {
  Cost,
  ModelName,
  OutputCap,
  PASSES_THROUGH,
  Streams,
  Temperature,
  textOrList,
  TokenCount,
  TopP,
  typeTag,
} from "./common.ts";

const cacheControl = {
  cache_control: z.object({
    type: typeTag("ephemeral").optional(),
    ttl: z.enum(["5m", "1h"]).optional().describe("How long the provider keeps it."),
  }).nullish().describe("Asks the provider to cache the prompt up to and including this."),
};

const TextBlock = z.object({
  type: typeTag("text"),
  text: z.string().describe("The text."),
  ...cacheControl,
}).meta({ id: "AnthropicTextBlock" });

const Base64Source = z.object({
  type: typeTag("base64"),
  media_type: z.string().describe("Such as `image/png` or `application/pdf`."),
  data: z.string().describe("The bytes, in base64."),
});

const UrlSource = z.object({
  type: typeTag("url"),
  url: z.string().describe("For the provider to fetch. Only an image may be given this way."),
});

const ImageBlock = z.object({
  type: typeTag("image"),
  source: z.discriminatedUnion("type", [Base64Source, UrlSource]).describe("The image."),
  ...cacheControl,
}).meta({ id: "AnthropicImageBlock" });

const DocumentBlock = z.object({
  type: typeTag("document"),
  source: z.discriminatedUnion("type", [
    Base64Source,
    UrlSource,
    z.object({ type: typeTag("text"), data: z.string().describe("Plain text.") }),
    z.object({
      type: typeTag("content"),
      content: textOrList(z.discriminatedUnion("type", [TextBlock, ImageBlock]))
        .describe("Text and images."),
    }),
  ]).describe("The document."),
  title: z.string().nullish().describe("Its name."),
  context: z.string().nullish().describe("What the model should know about it."),
  citations: z.object({ enabled: z.boolean().optional().describe("Asks for citations.") })
    .nullish().describe("Only a provider of this protocol can cite."),
  ...cacheControl,
}).meta({ id: "AnthropicDocumentBlock" });

const ToolReferenceBlock = z.object({
  type: typeTag("tool_reference"),
  tool_name: z.string().describe("A tool that a search has found."),
  ...cacheControl,
});

export const ResultBlock = z.discriminatedUnion("type", [
  TextBlock,
  ImageBlock,
  DocumentBlock,
  ToolReferenceBlock,
]);
export type ResultBlock = z.output<typeof ResultBlock>;

const ThinkingBlock = z.object({
  type: typeTag("thinking"),
  thinking: z.string().describe("The model's reasoning."),
  signature: z.string().optional().describe("Opaque. Send it back unchanged."),
}).meta({ id: "AnthropicThinkingBlock" });

const RedactedThinkingBlock = z.object({
  type: typeTag("redacted_thinking"),
  data: z.string().describe("Reasoning that is not shown. Send it back unchanged."),
}).meta({ id: "AnthropicRedactedThinkingBlock" });

const ToolUseBlock = z.object({
  type: typeTag("tool_use"),
  id: z.string().min(1).describe("What the result names in `tool_use_id`."),
  name: z.string().min(1).describe("The tool's name."),
  input: JsonObject.describe("The arguments."),
  ...cacheControl,
}).meta({ id: "AnthropicToolUseBlock" });

const ToolResultBlock = z.object({
  type: typeTag("tool_result"),
  tool_use_id: z.string().min(1).describe("The call that this answers."),
  content: textOrList(ResultBlock).nullish().describe("What the tool gave."),
  is_error: z.boolean().nullish().describe("Whether the tool failed."),
  ...cacheControl,
});

export const InputBlock = z.discriminatedUnion("type", [
  ...ResultBlock.options,
  ThinkingBlock,
  RedactedThinkingBlock,
  ToolUseBlock,
  ToolResultBlock,
]).meta({ id: "AnthropicInputBlock" });
export type InputBlock = z.output<typeof InputBlock>;

const AnthropicTool = z.object({
  type: z.literal("custom").nullish().describe("A tool that the caller defines and runs."),
  name: z.string().min(1).max(256).describe("What the model calls it by."),
  description: z.string().nullish().describe("Tells the model when to call it."),
  input_schema: JsonObject.describe("A JSON Schema for the arguments."),
  input_examples: z.array(JsonObject).nullish().describe("Examples of arguments."),
  strict: z.boolean().nullish().describe("Asks the provider to enforce the schema."),
  ...cacheControl,
}).meta({ id: "AnthropicTool" });
export type AnthropicTool = z.output<typeof AnthropicTool>;

const oneAtATime = {
  disable_parallel_tool_use: z.boolean().nullish().describe("True allows one call a turn."),
};

const OutputFormat = z.object({
  type: typeTag("json_schema"),
  schema: JsonObject.describe("The JSON Schema that the answer must fit."),
}).nullish().describe("Asks for JSON, which is then checked.");

export const MessagesRequest = z.object({
  model: ModelName,
  messages: z.array(z.object({
    role: z.enum(["user", "assistant", "system"]).describe("Who speaks."),
    content: textOrList(InputBlock).describe("Text, or a list of blocks."),
  })).min(1).describe("The whole conversation. None of it is dropped."),
  system: textOrList(TextBlock).nullish().describe("The system prompt."),
  tools: z.array(AnthropicTool).nullish().describe("The tools that the model may call."),
  tool_choice: z.discriminatedUnion("type", [
    z.object({
      type: z.enum(["auto", "any", "none"]).describe("It may, must, or must not call one."),
      ...oneAtATime,
    }),
    z.object({
      type: typeTag("tool"),
      name: z.string().describe("The tool that it must call."),
      ...oneAtATime,
    }),
  ]).nullish().describe("Whether the model may, or must, call a tool."),
  max_tokens: OutputCap.nullish(),
  temperature: Temperature,
  top_p: TopP,
  stop_sequences: z.array(z.string()).nullish().describe("Text that ends the answer."),
  thinking: z.object({
    type: z.string().describe("`adaptive`, `enabled` or `disabled`."),
    budget_tokens: z.int().nullish().describe("On other protocols, the nearest effort is sent."),
    display: z.string().nullish().describe("`omitted` hides the reasoning's text."),
  }).nullish().describe("Asks the model to reason, and to show it."),
  output_config: z.object({
    effort: ReasoningEffort.nullish().describe("How long a reasoning model thinks."),
    format: OutputFormat,
  }).nullish().describe("How to answer."),
  output_format: OutputFormat.describe("The older name of `output_config.format`."),
  stream: Streams,
}).meta({ id: "AnthropicMessagesRequest", description: PASSES_THROUGH });
export type MessagesRequest = z.output<typeof MessagesRequest>;

const MessagesUsage = z.object({
  input_tokens: TokenCount.describe("The prompt, less what the cache read or wrote."),
  cache_read_input_tokens: TokenCount.nullish().describe("Read from the provider's cache."),
  cache_creation_input_tokens: TokenCount.nullish().describe("Written to it."),
  output_tokens: TokenCount.describe("The answer, with its reasoning."),
  cost: Cost.optional(),
}).meta({ id: "AnthropicUsage", description: "The answering call's tokens, and the whole cost." });
export type MessagesUsage = z.output<typeof MessagesUsage>;

const OutputBlock = z.discriminatedUnion("type", [
  TextBlock,
  ThinkingBlock,
  RedactedThinkingBlock,
  ToolUseBlock,
]).meta({ id: "AnthropicOutputBlock", description: "One block of a reply." });
export type OutputBlock = z.output<typeof OutputBlock>;

const stop = {
  stop_reason: z.string().nullable().describe("Such as `end_turn`, `max_tokens` or `tool_use`."),
  stop_sequence: z.string().nullish().describe("The one that was met, if the provider says."),
};

export const MessagesReply = z.object({
  id: z.string().describe("The message's id."),
  type: typeTag("message"),
  role: typeTag("assistant"),
  model: z.string().describe("The model that answered."),
  content: z.array(OutputBlock).describe("Send it back unchanged with the next turn."),
  ...stop,
  usage: MessagesUsage,
}).meta({
  id: "AnthropicMessage",
  description: "A reply. At a stream's start it has no content yet.",
});
export type MessagesReply = z.output<typeof MessagesReply>;

const index = z.int().describe("The block's place in the message.");

export const MessagesEvent = z.discriminatedUnion("type", [
  z.object({
    type: typeTag("message_start"),
    message: MessagesReply,
  }),
  z.object({
    type: typeTag("content_block_start"),
    index,
    content_block: OutputBlock,
  }),
  z.object({
    type: typeTag("content_block_delta"),
    index,
    delta: z.discriminatedUnion("type", [
      z.object({ type: typeTag("text_delta"), text: z.string().describe("More text.") }),
      z.object({
        type: typeTag("thinking_delta"),
        thinking: z.string().describe("More reasoning."),
      }),
      z.object({ type: typeTag("signature_delta"), signature: z.string().describe("Opaque.") }),
      z.object({
        type: typeTag("input_json_delta"),
        partial_json: z.string().describe("More of a call's arguments."),
      }),
    ]).describe("What to append."),
  }),
  z.object({ type: typeTag("content_block_stop"), index }),
  z.object({
    type: typeTag("message_delta"),
    delta: z.object(stop).describe("Why the answer ended."),
    usage: MessagesUsage,
  }),
  z.object({ type: typeTag("message_stop") }),
  z.object({ type: typeTag("ping") }),
]).meta({ id: "AnthropicMessagesEvent" });
export type MessagesEvent = z.output<typeof MessagesEvent>;

export const TokenEstimate = z.object({
  input_tokens: TokenCount.describe("An estimate made here. No provider is asked."),
}).meta({ id: "AnthropicTokenCount" });
export type TokenEstimate = z.output<typeof TokenEstimate>;
