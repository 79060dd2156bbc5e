import { z } from "zod";
import { ChatMessage, chatMessageFields, ChatToolCall, checkChatMessage } from "../chat.ts";
import { JsonObject, Timestamp } from "../routes/contract.ts";
import { RpcVersion } from "./envelope.ts";
import { ResultMetadata, SendMetadata } from "./metadata.ts";
import { defineMethod } from "./method.ts";

export const OmniState = z.enum(["submitted", "working", "completed", "failed", "cancelled"])
  .meta({ id: "OmniState", description: "The last three are final." });

const Role = z.string().trim().toLowerCase()
  .transform((role) => role === "agent" ? "assistant" : role)
  .pipe(ChatMessage.shape.role)
  .describe("`system`, `user` (the default), `assistant` or `tool`.");

const TextParts = z.array(z.object({
  text: z.string({ error: "only text is taken here; send files in `content`" })
    .describe("The text."),
})).min(1);

/** OmniRoute reads any part that has `text` as text, whatever its `type`. */
function markTextParts(content: unknown): unknown {
  if (!Array.isArray(content)) return content;
  return content.map((part) => typeof part?.text === "string" ? { ...part, type: "text" } : part);
}

export const OmniIncomingMessage = z.object({
  ...chatMessageFields,
  role: Role.nullish().transform((role) => role ?? "user"),
  content: z.preprocess(markTextParts, chatMessageFields.content).optional(),
  parts: TextParts.optional().describe("In place of `content`."),
  metadata: JsonObject.nullish()
    .describe(
      "On the last message: the skill's input, where the request's `metadata` leaves it unset.",
    ),
}).superRefine((message, context) => {
  const { content, parts, role, tool_calls } = message;
  const hasContent = Array.isArray(content) ? content.length > 0 : typeof content === "string";
  const mayBeEmpty = role === "tool" || Boolean(tool_calls?.length);
  if (parts ? hasContent : !hasContent && !mayBeEmpty) {
    context.addIssue({
      code: "custom",
      path: ["content"],
      message: "give either content or parts",
    });
  } else checkChatMessage({ ...message, content: content ?? parts }, context);
}).meta({ id: "OmniIncomingMessage", description: "As in OpenAI's Chat Completions." });

export const OmniSendParams = z.object({
  skill: z.string().nullish().describe("The default is `smart-routing`."),
  messages: z.array(OmniIncomingMessage).min(1).nullish()
    .describe("The conversation, oldest first. The last message is the prompt."),
  message: z.union([OmniIncomingMessage, z.null()]).optional()
    .describe("One message, in place of `messages`."),
  metadata: SendMetadata.nullish(),
}).refine(({ messages, message }) => !messages !== !message, {
  error: "give either messages or message",
  path: ["messages"],
}).meta({ id: "OmniSendParams", description: "The prompt, and how to route it." });

const TaskParams = z.object({ taskId: z.string().trim().min(1).describe("The task's id.") }).meta({
  id: "OmniTaskParams",
  description: "Names the task.",
});

export const OmniArtifact = z.object({
  type: z.enum(["text", "json", "error"])
    .describe("`text` is an answer, `json` is data, and `error` says why the task failed."),
  content: z.string().describe("The text, or JSON as a string."),
}).meta({
  id: "OmniArtifact",
  description: "A piece of a task's output.",
});

export const OmniTaskRef = z.object({ id: z.uuid().describe("The task's id."), state: OmniState })
  .meta({
    id: "OmniTaskRef",
    description: "The task's id and state.",
  });

export const OmniTask = z.object({
  id: z.uuid().describe("The task's id."),
  skill: z.string().describe("The skill that it runs."),
  state: OmniState,
  input: z.object({
    skill: z.string().describe("The skill that was asked for."),
    messages: z.array(z.object({
      role: z.string().describe("Who spoke."),
      content: z.string().describe("What was said."),
      tool_calls: z.array(ChatToolCall).optional().describe("The tools that the assistant called."),
      tool_call_id: z.string().optional().describe("The call that a `tool` message answers."),
    })).describe("The messages, as text."),
    metadata: JsonObject.optional().describe("The request's metadata."),
  }).describe("What was sent."),
  artifacts: z.array(OmniArtifact).describe("The task's output."),
  events: z.array(
    z.object({
      timestamp: Timestamp,
      state: OmniState,
      message: z.string().optional()
        .describe("Why the state changed."),
    }),
  ).describe("Each change of state, oldest first."),
  metadata: JsonObject.describe("The request's metadata, and over it the skill's result metadata."),
  createdAt: Timestamp,
  updatedAt: Timestamp,
  expiresAt: Timestamp.describe(
    "When a finished task is deleted, or an unfinished one fails if it makes no more progress.",
  ),
}).meta({ id: "OmniTask", description: "A task, with its input and output." });

const OmniSendResult = z.object({
  task: OmniTaskRef,
  artifacts: z.array(OmniArtifact)
    .describe("The output. The first artifact's `content` is the answer."),
  metadata: ResultMetadata,
}).meta({ id: "OmniSendResult", description: "The answer, with its route and cost." });

export const OmniStreamEvent = z.object({
  task: OmniTaskRef,
  chunk: OmniArtifact.optional().describe("Output, as it is produced. The first chunk is empty."),
  reasoning: z.string().optional()
    .describe("With `include_reasoning`: the model's reasoning, as it is produced."),
  metadata: ResultMetadata.optional(),
}).meta({
  id: "OmniStreamEvent",
  description: "One event of the stream. The last has `metadata`.",
});

export const OmniStreamFrame = z.object({
  jsonrpc: RpcVersion,
  method: z.literal("message/stream").describe("Marks the frame as an event of this stream."),
  params: OmniStreamEvent,
}).meta({ id: "OmniStreamFrame" });

export const OmniTaskResult = z.object({ task: OmniTask }).meta({
  id: "OmniTaskResult",
  description: "The task as it now is.",
});
export const OmniCancelResult = z.object({ task: OmniTaskRef }).meta({
  id: "OmniCancelResult",
  description: "The task that was cancelled.",
});

export type OmniState = z.infer<typeof OmniState>;
export type OmniSendParams = z.infer<typeof OmniSendParams>;
export type OmniArtifact = z.infer<typeof OmniArtifact>;
export type OmniTaskRef = z.infer<typeof OmniTaskRef>;
export type OmniTask = z.infer<typeof OmniTask>;
export type OmniStreamEvent = z.infer<typeof OmniStreamEvent>;
export type OmniStreamFrame = z.infer<typeof OmniStreamFrame>;

const sendExample = {
  skill: "smart-routing",
  messages: [{ role: "user", content: "Write a haiku about routers." }],
  metadata: { model: "auto", budget: 0.05 },
};

export const OMNIROUTE_METHODS = {
  send: defineMethod({
    name: "message/send",
    summary: "Send a prompt",
    description: "Runs `skill`, by default `smart-routing`, and waits for its result. " +
      "Hanging up cancels the task. An unknown skill is -32601 (HTTP 404). A task " +
      "that fails, is refused by policy or is cancelled is -32603 (HTTP 500), with `task` and " +
      "the `metadata` so far in `error.data`.",
    params: OmniSendParams,
    result: OmniSendResult,
    streams: false,
    example: sendExample,
  }),
  stream: defineMethod({
    name: "message/stream",
    summary: "Send a prompt and stream the answer",
    description: "The first event gives the task's id and the last its final state. Hanging up " +
      "cancels the task. An error before the task exists is a plain JSON reply.",
    params: OmniSendParams,
    result: OmniStreamEvent,
    streams: true,
    example: sendExample,
  }),
  get: defineMethod({
    name: "tasks/get",
    summary: "Read a task",
    description: "A task that is unknown, has expired or is someone else's is -32601 (HTTP 404).",
    params: TaskParams,
    result: OmniTaskResult,
    streams: false,
    example: { taskId: "TASK_ID" },
  }),
  cancel: defineMethod({
    name: "tasks/cancel",
    summary: "Cancel a task",
    description: "Aborts the provider call. A task that has finished is -32602 (HTTP 400).",
    params: TaskParams,
    result: OmniCancelResult,
    streams: false,
    example: { taskId: "TASK_ID" },
  }),
};
