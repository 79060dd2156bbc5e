// The shapes of OpenAI's Chat Completions that A2A's metadata, the OmniRoute dialect and `/v1` share.
import { z } from "zod";
import { JsonObject } from "./routes/contract.ts";

const cacheControl = {
  cache_control: z.object({
    type: z.literal("ephemeral").optional().describe("The only kind of cache."),
    ttl: z.enum(["5m", "1h"]).optional().describe("How long the provider keeps it."),
  }).nullish().describe("Asks the provider to cache the prompt up to and including this."),
};

export const ChatTextPart = z.object({
  type: z.literal("text").describe("Text."),
  text: z.string().describe("The text."),
  ...cacheControl,
}).meta({ id: "ChatTextPart" });

export const ChatContentPart = z.discriminatedUnion("type", [
  ChatTextPart,
  z.object({
    type: z.literal("image_url").describe("An image."),
    image_url: z.union([
      z.object({
        url: z.string().min(1).describe("A `data:` URL, or an http(s) URL for the model to fetch."),
        detail: z.string().nullish().describe("A hint of how closely to look."),
      }),
      z.string().min(1),
    ]).describe("The image, or just its URL."),
    ...cacheControl,
  }),
  z.object({
    type: z.literal("file").describe("A PDF or a text file."),
    file: z.object({
      file_data: z.string({ error: "expected the file's bytes; a stored file_id is not taken" })
        .describe("A `data:` URL, or base64."),
      filename: z.string().nullish().describe("Gives the media type where the data does not."),
    }).describe("The file."),
    ...cacheControl,
  }),
  z.object({
    type: z.literal("input_audio").describe("A recording."),
    input_audio: z.object({
      data: z.string().describe("The recording, in base64."),
      format: z.string().describe("Such as `wav` or `mp3`."),
    }).describe("The recording and its format."),
    ...cacheControl,
  }),
  z.object({
    type: z.literal("refusal").describe("An earlier refusal by the model."),
    refusal: z.string().describe("What the model said."),
    ...cacheControl,
  }),
]).meta({ id: "ChatContentPart" });
export type ChatContentPart = z.output<typeof ChatContentPart>;

export const ChatToolCall = z.object({
  id: z.string().min(1).describe("What the result names in `tool_call_id`."),
  type: z.literal("function").optional().describe("The only kind of call."),
  function: z.object({
    name: z.string().min(1).describe("The tool's name."),
    arguments: z.string().describe("JSON as the model wrote it, which may not parse."),
  }).describe("What to run."),
  extra_content: z.object({
    google: z.object({
      thought_signature: z.string().optional().describe("Opaque, whichever provider it is from."),
    }).optional().describe("Named for Gemini, whose field clients already send back."),
  }).nullish().describe("What the provider needs in order to go on. Send it back unchanged."),
  ...cacheControl,
}).meta({ id: "ChatToolCall" });
export type ChatToolCall = z.output<typeof ChatToolCall>;

const Content = z.union([z.string(), z.array(ChatContentPart)]).describe(
  "Text, or a list of parts.",
);

/** The fields of a message, for a shape that takes them more loosely. */
export const chatMessageFields = {
  content: Content.nullish(),
  name: z.string().nullish().describe("Who speaks; with the role `tool`, the tool's name."),
  tool_calls: z.array(ChatToolCall).nullish().describe("The tools that the assistant called."),
  tool_call_id: z.string().nullish().describe("With the role `tool`: the call that this answers."),
  reasoning_content: z.string().nullish().describe(
    "The assistant's reasoning, as it was returned.",
  ),
  refusal: z.string().nullish().describe("What the assistant said in refusing."),
  ...cacheControl,
};

export const ChatMessage = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool"])
    .describe("`developer` is read as `system`."),
  ...chatMessageFields,
}).superRefine(checkChatMessage).meta({ id: "ChatMessage" });
export type ChatMessage = z.output<typeof ChatMessage>;

interface RoleFields {
  role: string;
  content?: unknown;
  tool_calls?: unknown[] | null | undefined;
  tool_call_id?: string | null | undefined;
}

/** Holds a message to the fields that its role needs and allows. */
export function checkChatMessage(message: RoleFields, context: z.RefinementCtx): void {
  const refuse = (field: string, why: string): void =>
    context.addIssue({ code: "custom", path: [field], message: why });
  const { role, content, tool_calls, tool_call_id } = message;
  if (role === "tool" && !tool_call_id) {
    refuse("tool_call_id", 'is required with the role "tool"');
  }
  if (role !== "tool" && tool_call_id) refuse("role", 'a tool\'s result has the role "tool"');
  if (role === "assistant") return;
  if (tool_calls?.length) refuse("tool_calls", "only the assistant calls tools");
  if (role !== "tool" && (content ?? null) === null) refuse("content", "is required");
}

export const ChatTool = z.object({
  type: z.literal("function", { error: 'expected "function", the only kind of tool' })
    .describe("The only kind of tool."),
  function: z.object({
    name: z.string().min(1).max(256).describe("What the model calls it by."),
    description: z.string().nullish().describe("Tells the model when to call it."),
    parameters: JsonObject.nullish().describe("A JSON Schema for the arguments."),
    strict: z.boolean().nullish().describe("Asks the provider to enforce that schema."),
  }, { error: "expected {name, description, parameters}" }).describe("The tool."),
  ...cacheControl,
}).meta({ id: "ChatTool" });
export type ChatTool = z.output<typeof ChatTool>;

export const ChatToolChoice = z.union([
  z.enum(["auto", "none", "required"]),
  z.object({
    type: z.literal("function").describe("Names the one tool to call."),
    function: z.object({ name: z.string().describe("Its name.") }).describe("The tool."),
  }),
], { error: 'expected "auto", "none", "required" or {type: "function", function: {name}}' })
  .meta({ id: "ChatToolChoice", description: "Whether the model may, or must, call a tool." });
export type ChatToolChoice = z.output<typeof ChatToolChoice>;
