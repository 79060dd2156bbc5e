// OpenAI's Responses, as served at /v1/responses.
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

const text = z.string().describe("The text.");
const toolName = z.string().min(1).max(256).describe("What the model calls the tool by.");
const description = z.string().nullish().describe("Tells the model when to call it.");
const parameters = JsonObject.nullish().describe("A JSON Schema for the arguments.");

const FunctionTool = z.object({
  type: typeTag("function"),
  name: toolName,
  description,
  parameters,
  strict: z.boolean().nullish().describe("Asks the provider to enforce the schema."),
});

const CustomTool = z.object({
  type: typeTag("custom"),
  name: toolName,
  description,
  format: z.object({
    type: z.string().describe("`text` or `grammar`."),
    syntax: z.string().optional().describe("`lark` or `regex`."),
    definition: z.string().optional().describe("The grammar."),
  }).nullish().describe("The form of its free-text input."),
});

export const ResponsesTool = z.discriminatedUnion("type", [
  FunctionTool,
  CustomTool,
  z.object({
    type: typeTag("namespace"),
    name: toolName,
    description,
    tools: z.array(z.discriminatedUnion("type", [FunctionTool, CustomTool]))
      .describe("The tools in it."),
  }),
  z.object({
    type: typeTag("tool_search"),
    execution: z.literal("client").describe("The caller runs the search."),
    description,
    parameters,
  }),
]).meta({ id: "ResponsesTool" });
export type ResponsesTool = z.output<typeof ResponsesTool>;

const OutputText = z.object({
  type: typeTag("output_text"),
  text,
  annotations: z.array(JsonObject).nullish().describe("Citations, where the provider gives any."),
});
const Refusal = z.object({ type: typeTag("refusal"), refusal: text });

export const ResponsesContent = z.discriminatedUnion("type", [
  z.object({ type: typeTag("input_text"), text }),
  OutputText,
  Refusal,
  z.object({
    type: typeTag("input_image"),
    image_url: z.string().min(1).describe("A `data:` URL, or an http(s) URL for the model."),
    detail: z.string().nullish().describe("A hint of how closely to look."),
  }),
  z.object({
    type: typeTag("input_file"),
    file_data: z.string({ error: "expected the file's bytes; a link or a file_id is not taken" })
      .describe("A `data:` URL, or base64."),
    filename: z.string().nullish().describe("Gives the media type where the data does not."),
  }),
]).meta({ id: "ResponsesContent" });
export type ResponsesContent = z.output<typeof ResponsesContent>;

const itemId = z.string().describe("The item's id, for `item_reference`.");
const callId = z.string().min(1).describe("Ties a call to its output.");
const tools = z.array(ResponsesTool).describe("More tools that the model may call.");
const call = {
  call_id: callId,
  name: toolName,
  namespace: z.string().nullish().describe("The namespace that the tool is in."),
};

const FunctionCall = z.object({
  type: typeTag("function_call"),
  ...call,
  arguments: z.string().describe("JSON as the model wrote it, which may not parse."),
});

const CustomToolCall = z.object({
  type: typeTag("custom_tool_call"),
  ...call,
  input: z.string().describe("The tool's free-text input."),
});

const ToolSearchCall = z.object({
  type: typeTag("tool_search_call"),
  call_id: callId,
  execution: z.literal("client").optional().describe("The caller runs the search."),
  arguments: z.unknown().describe("What to search for."),
});

const SummaryText = z.object({ type: typeTag("summary_text"), text });

const Reasoning = z.object({
  type: typeTag("reasoning"),
  id: itemId.nullish(),
  summary: z.array(SummaryText).nullish().describe("The reasoning that may be shown."),
  content: z.array(z.object({ text })).nullish().describe("The reasoning itself."),
  encrypted_content: z.string().nullish().describe("Opaque. Send it back unchanged."),
});

export const InputItem = z.discriminatedUnion("type", [
  z.object({
    type: typeTag("message").optional(),
    role: z.enum(["system", "developer", "user", "assistant"]).describe("Who speaks."),
    content: textOrList(ResponsesContent).describe("Text, or a list of parts."),
  }),
  Reasoning,
  FunctionCall,
  CustomToolCall,
  ToolSearchCall,
  z.object({
    type: z.enum(["function_call_output", "custom_tool_call_output"]).describe("A tool's result."),
    call_id: callId,
    output: textOrList(ResponsesContent).describe("What the tool gave."),
  }),
  z.object({ type: typeTag("tool_search_output"), call_id: callId, tools }),
  z.object({ type: typeTag("additional_tools"), tools }),
  z.object({
    type: typeTag("item_reference"),
    id: z.string().describe("An output item of a response that this key has stored."),
  }),
]).meta({ id: "ResponsesInputItem" });
export type InputItem = z.output<typeof InputItem>;

const NamedTool = z.object({
  type: z.enum(["function", "custom"]).describe("The kind of tool."),
  name: toolName,
});

export const ResponsesRequest = z.object({
  model: ModelName,
  input: textOrList(InputItem).nullish().describe("A prompt, or the items of the conversation."),
  instructions: z.string().nullish().describe("The system prompt, for this response only."),
  previous_response_id: z.string().nullish().describe(
    "A response that this key has stored. Its conversation comes before `input`.",
  ),
  store: z.boolean().nullish().describe(
    "Unless false, the input and output are kept here for `tasks.contextMinutes`.",
  ),
  tools: z.array(ResponsesTool).nullish().describe("The tools that the model may call."),
  tool_choice: z.union([
    z.enum(["auto", "none", "required"]),
    NamedTool,
    z.object({
      type: typeTag("allowed_tools"),
      mode: z.enum(["auto", "required"]).describe("Whether it may, or must, call one."),
      tools: z.array(NamedTool).describe("The tools that it may choose from."),
    }),
  ]).nullish().describe("Whether the model may, or must, call a tool."),
  parallel_tool_calls: z.boolean().nullish().describe("False allows one call a turn."),
  max_output_tokens: OutputCap.nullish(),
  temperature: Temperature,
  top_p: TopP,
  reasoning: z.object({
    effort: ReasoningEffort.nullish().describe("How long a reasoning model thinks."),
    summary: z.string().nullish().describe("Any value but `none` asks to see the reasoning."),
  }).nullish().describe("Options for a reasoning model."),
  text: z.object({
    format: z.discriminatedUnion("type", [
      z.object({
        type: z.enum(["text", "json_object"]).describe("Plain text, or any JSON object."),
      }),
      z.object({
        type: typeTag("json_schema"),
        name: z.string().optional().describe("A name for the schema."),
        description: z.string().optional().describe("Tells the model what the answer is for."),
        schema: JsonObject.describe("The JSON Schema that the answer must fit."),
        strict: z.boolean().nullish().describe("Asks the provider to enforce the schema."),
      }),
    ]).nullish().describe("Asks for JSON, which is then checked."),
  }).nullish().describe("Options for the answer's text."),
  include: z.array(z.string()).nullish().describe(
    "Extra output. `reasoning.encrypted_content` is always given.",
  ),
  metadata: JsonObject.nullish().describe("The caller's own labels, which the response repeats."),
  stream: Streams,
  prompt_cache_key: z.string().nullish().describe("Names the conversation."),
}).meta({ id: "ResponsesRequest", description: PASSES_THROUGH });
export type ResponsesRequest = z.output<typeof ResponsesRequest>;

const made = {
  id: itemId,
  status: z.enum(["in_progress", "completed", "incomplete"]).optional()
    .describe("Whether the item is whole."),
};

const OutputItem = z.discriminatedUnion("type", [
  z.object({
    type: typeTag("message"),
    ...made,
    role: typeTag("assistant"),
    content: z.array(z.discriminatedUnion("type", [OutputText, Refusal])).describe("The answer."),
  }),
  Reasoning.extend(made),
  FunctionCall.extend(made),
  CustomToolCall.extend(made),
  ToolSearchCall.extend(made),
]).meta({ id: "ResponsesOutputItem", description: "One item of a response's output." });
export type OutputItem = z.output<typeof OutputItem>;

const ResponsesUsage = z.object({
  input_tokens: TokenCount.describe("The whole prompt, cached or not."),
  input_tokens_details: z.object({
    cached_tokens: TokenCount.describe("Read from the provider's cache."),
    cache_write_tokens: TokenCount.optional().describe("Written to it."),
  }).describe("Parts of `input_tokens`."),
  output_tokens: TokenCount.describe("The answer, with its reasoning."),
  output_tokens_details: z.object({ reasoning_tokens: TokenCount.describe("Spent on reasoning.") })
    .describe("Parts of `output_tokens`."),
  total_tokens: TokenCount.describe("Both together."),
  cost: Cost,
}).meta({ id: "ResponsesUsage", description: "The answering call's tokens, and the whole cost." });
export type ResponsesUsage = z.output<typeof ResponsesUsage>;

export const ResponseObject = ResponsesRequest.pick({
  instructions: true,
  previous_response_id: true,
  tools: true,
  tool_choice: true,
  parallel_tool_calls: true,
  max_output_tokens: true,
  temperature: true,
  top_p: true,
  reasoning: true,
  text: true,
  metadata: true,
}).extend({
  id: z.string().describe("What `previous_response_id` takes."),
  object: typeTag("response"),
  created_at: z.number().describe("When it was made, in Unix seconds."),
  status: z.enum(["in_progress", "completed", "incomplete", "failed"])
    .describe("`incomplete` when a cap or a budget cut it short."),
  model: z.string().describe("The model that answered."),
  output: z.array(OutputItem).describe("Reasoning, messages and tool calls, in order."),
  store: z.boolean().describe("Whether it was stored."),
  error: z.object({
    code: z.string().describe("Such as `server_error`."),
    message: z.string().describe("What went wrong."),
  }).nullable().describe("Why a stream failed."),
  incomplete_details: z.object({ reason: z.string().describe("`max_output_tokens`.") }).nullable()
    .describe("Why it is incomplete."),
  usage: ResponsesUsage.nullable(),
}).meta({
  id: "ResponseObject",
  description: "A response, with the options that it was made with.",
});
export type ResponseObject = z.output<typeof ResponseObject>;

export const ResponsesEvent = z.object({
  type: z.string().describe("Such as `response.output_text.delta` or `response.completed`."),
  sequence_number: z.int().describe("Counts the stream's events from 0."),
  response: ResponseObject.optional(),
  output_index: z.int().optional().describe("The item's place in `output`."),
  item: OutputItem.optional(),
  item_id: z.string().optional().describe("The item that the event belongs to."),
  content_index: z.int().optional().describe("The part's place in a message."),
  summary_index: z.int().optional().describe("The part's place in a summary."),
  part: z.discriminatedUnion("type", [OutputText, Refusal, SummaryText]).optional()
    .describe("A part that starts or ends."),
  delta: z.string().optional().describe("What to append."),
  text: z.string().optional().describe("A part's whole text."),
  logprobs: z.array(JsonObject).optional().describe("Empty, unless the provider gives them."),
  name: z.string().optional().describe("The function that is called."),
  arguments: z.string().optional().describe("A function call's whole arguments."),
  input: z.string().optional().describe("A custom tool's whole input."),
}).meta({ id: "ResponsesEvent" });
export type ResponsesEvent = z.output<typeof ResponsesEvent>;

export const DeletedResponse = z.object({
  id: z.string().describe("The response's id."),
  object: typeTag("response"),
  deleted: z.literal(true).describe("Always true."),
}).meta({ id: "DeletedResponse" });
export type DeletedResponse = z.output<typeof DeletedResponse>;
