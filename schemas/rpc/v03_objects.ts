import { z } from "zod";
import { JsonObject, Timestamp } from "../routes/contract.ts";
import * as common from "./fields.ts";
import { lenient } from "./lenient.ts";

export const V03TaskState = z.enum([
  "submitted",
  "working",
  "input-required",
  "completed",
  "failed",
  "canceled",
  "rejected",
]).meta({ id: "V03TaskState", description: "The last four are final." });

const V03Role = z.enum(["user", "agent"]).describe("Who speaks. A caller is the `user`.");

const V03File = lenient(
  z.object({
    bytes: common.Base64.optional(),
    uri: common.FileUrl.optional(),
    name: z.string().optional().describe("The file's name."),
    mimeType: z.string().optional().describe("Its media type, such as `image/png`."),
  }).refine(({ bytes, uri }) => (bytes === undefined) !== (uri === undefined), {
    error: "give either bytes or uri",
  }),
).meta({ id: "V03File", description: "Has either `bytes` or `uri`." });

const metadata = JsonObject.optional()
  .describe("More about the part. `adk_type` marks a tool call or a tool's result.");

export const V03Part = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("text").describe("Text."),
    text: z.string().describe("The text."),
    metadata,
  }),
  z.object({ kind: z.literal("file").describe("A file."), file: V03File, metadata }),
  z.object({
    kind: z.literal("data").describe("Structured data."),
    data: JsonObject
      .describe("A JSON object, such as a tool call."),
    metadata,
  }),
]).meta({ id: "V03Part" });

const PART_KINDS = ["text", "file", "data"] as const;

export const V03IncomingPart = lenient(
  z.object({
    kind: z.enum(PART_KINDS).optional().describe("Which of the three the part holds."),
    text: z.string().optional().describe("The text, such as a prompt."),
    file: V03File.optional(),
    data: JsonObject.nullish().describe("A JSON object, such as a tool's result."),
    metadata,
  }).refine((part) => {
    const given = PART_KINDS.filter((kind) => (part[kind] ?? undefined) !== undefined);
    return given.length === 1 && given[0] === (part.kind ?? given[0]);
  }, { error: "give exactly one of text, file and data, the one that kind names" }),
).meta({ id: "V03IncomingPart", description: "Has exactly one of `text`, `file` and `data`." });

export const V03IncomingMessage = lenient(z.object({
  kind: z.literal("message").optional().describe("Marks this as a message."),
  role: V03Role,
  parts: z.array(V03IncomingPart).min(1)
    .describe("The prompt: text, files, data or tools' results."),
  ...common.messageFields,
})).meta({ id: "V03IncomingMessage", description: "The message to send." });

export const V03Message = z.object({
  kind: z.literal("message").describe("Marks this as a message."),
  role: V03Role,
  parts: z.array(V03Part).describe("Its content."),
  ...common.messageFields,
}).meta({ id: "V03Message", description: "One message of a conversation." });

const V03Artifact = z.object({
  ...common.artifactFields,
  parts: z.array(V03Part)
    .describe("Its content."),
})
  .meta({ id: "V03Artifact", description: "A piece of a task's output." });

const V03TaskStatus = z.object({
  state: V03TaskState,
  message: V03Message.optional(),
  timestamp: Timestamp,
}).meta({ id: "V03TaskStatus", description: "`message` is a question, or why the task failed." });

export const V03Task = z.object({
  kind: z.literal("task").describe("Marks this as a task."),
  ...common.taskFields,
  status: V03TaskStatus,
  artifacts: z.array(V03Artifact).optional().describe("The output. The first is the answer."),
  history: z.array(V03Message).optional().describe("The task's messages, oldest first."),
}).meta({ id: "V03Task", description: "A task: one piece of work, with its state and output." });

const V03StatusUpdate = z.object({
  kind: z.literal("status-update").describe("Marks a change of state."),
  ...common.statusUpdateFields,
  status: V03TaskStatus,
  final: z.boolean().describe("Whether the stream ends here."),
}).meta({ id: "V03StatusUpdate" });

const V03ArtifactUpdate = z.object({
  kind: z.literal("artifact-update").describe("Marks more output."),
  ...common.artifactUpdateFields,
  artifact: V03Artifact,
}).meta({ id: "V03ArtifactUpdate" });

export const V03StreamEvent = z
  .discriminatedUnion("kind", [V03Task, V03Message, V03StatusUpdate, V03ArtifactUpdate])
  .meta({ id: "V03StreamEvent", description: "One event of the stream." });

export const V03PushConfig = lenient(z.object({
  ...common.webhookFields,
  authentication: lenient(z.object({
    schemes: z.array(common.HeaderValue).max(16).describe("Such as `Bearer`."),
    credentials: common.HeaderValue.optional().describe("The secret that the webhook expects."),
  })).optional().describe("Sent as `Authorization: SCHEME CREDENTIALS`, with the first scheme."),
})).meta({ id: "V03PushConfig", description: "With no `id`, it is named `default`." });

export const V03TaskPushConfig = lenient(z.object({
  taskId: common.TaskId,
  pushNotificationConfig: V03PushConfig,
})).meta({
  id: "V03TaskPushConfig",
  description: "A webhook, and the task whose changes it gets.",
});

export type V03TaskState = z.infer<typeof V03TaskState>;
export type V03Part = z.infer<typeof V03Part>;
export type V03IncomingPart = z.infer<typeof V03IncomingPart>;
export type V03Message = z.infer<typeof V03Message>;
export type V03Task = z.infer<typeof V03Task>;
export type V03StreamEvent = z.infer<typeof V03StreamEvent>;
export type V03PushConfig = z.infer<typeof V03PushConfig>;
export type V03TaskPushConfig = z.infer<typeof V03TaskPushConfig>;
