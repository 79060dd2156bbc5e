import { z } from "zod";
import { JsonObject, Timestamp } from "../routes/contract.ts";
import * as common from "./fields.ts";
import { lenient, protoEnum } from "./lenient.ts";

/** In the order of their protobuf numbers, from 0. */
export const V1_STATE_NAMES = [
  "TASK_STATE_UNSPECIFIED",
  "TASK_STATE_SUBMITTED",
  "TASK_STATE_WORKING",
  "TASK_STATE_COMPLETED",
  "TASK_STATE_FAILED",
  "TASK_STATE_CANCELED",
  "TASK_STATE_INPUT_REQUIRED",
  "TASK_STATE_REJECTED",
  "TASK_STATE_AUTH_REQUIRED",
] as const;

export const V1TaskState = z.enum(V1_STATE_NAMES)
  .exclude(["TASK_STATE_UNSPECIFIED", "TASK_STATE_AUTH_REQUIRED"])
  .meta({
    id: "V1TaskState",
    description:
      "Completed, failed, canceled and rejected are final. Rejected is a refusal by a budget " +
      "or by the key's limits.",
  });

export const V1Part = lenient(
  z.object({
    text: z.string().optional().describe("The text, such as a prompt."),
    raw: common.Base64.optional(),
    url: common.FileUrl.optional(),
    data: z.unknown().optional().describe("Any JSON value."),
    mediaType: z.string().optional().describe("Such as `image/png`."),
    filename: z.string().optional().describe("The file's name."),
    metadata: JsonObject.optional()
      .describe("More about the part. `adk_type` marks a tool call or a tool's result."),
  }).refine(({ text, raw, url, data }) => {
    const given = [text, raw, url, data ?? undefined].filter((value) => value !== undefined);
    return given.length === 1 || (given.length === 0 && data === null);
  }, { error: "give exactly one of text, raw, url and data" }),
).meta({ id: "V1Part", description: "Has exactly one of `text`, `raw`, `url` and `data`." });

export const V1Message = lenient(z.object({
  role: protoEnum(["ROLE_USER", "ROLE_AGENT"], 1).describe("Who speaks. A caller is `ROLE_USER`."),
  parts: z.array(V1Part).min(1).describe("Its content: text, files, data or tools' results."),
  ...common.messageFields,
})).meta({ id: "V1Message", description: "One message of a conversation." });

export const V1Artifact = z.object({
  ...common.artifactFields,
  parts: z.array(V1Part)
    .describe("Its content."),
})
  .meta({ id: "V1Artifact", description: "A piece of a task's output." });

export const V1TaskStatus = z.object({
  state: V1TaskState,
  message: V1Message.optional(),
  timestamp: Timestamp,
}).meta({ id: "V1TaskStatus", description: "`message` is a question, or why the task failed." });

export const V1Task = z.object({
  ...common.taskFields,
  status: V1TaskStatus,
  artifacts: z.array(V1Artifact).optional().describe("The output. The first is the answer."),
  history: z.array(V1Message).optional().describe("The task's messages, oldest first."),
}).meta({ id: "V1Task", description: "A task: one piece of work, with its state and output." });

const V1StatusUpdate = z.object({ ...common.statusUpdateFields, status: V1TaskStatus })
  .meta({ id: "V1StatusUpdate", description: "A change of the task's state." });

const V1ArtifactUpdate = z.object({ ...common.artifactUpdateFields, artifact: V1Artifact })
  .meta({ id: "V1ArtifactUpdate", description: "More of the task's output." });

export const V1SendResult = z.union([z.object({ task: V1Task }), z.object({ message: V1Message })])
  .meta({
    id: "V1SendResult",
    description: "The task, or a message from a skill that makes none.",
  });

export const V1StreamEvent = z.union([
  ...V1SendResult.options,
  z.object({ statusUpdate: V1StatusUpdate }),
  z.object({ artifactUpdate: V1ArtifactUpdate }),
]).meta({ id: "V1StreamEvent", description: "One event of the stream." });

const pushConfigFields = {
  ...common.webhookFields,
  authentication: lenient(z.object({
    scheme: common.HeaderValue.min(1).describe("Such as `Bearer`."),
    credentials: common.HeaderValue.optional().describe("The secret that the webhook expects."),
  })).optional().describe("Sent as `Authorization: SCHEME CREDENTIALS`."),
};

export const V1PushConfig = lenient(z.object(pushConfigFields))
  .meta({ id: "V1PushConfig", description: "With no `id`, it is given one." });

export const V1TaskPushConfig = lenient(z.object({ taskId: common.TaskId, ...pushConfigFields }))
  .meta({ id: "V1TaskPushConfig", description: "A webhook, and the task whose changes it gets." });

export const V1ErrorInfo = z.object({
  "@type": z.literal("type.googleapis.com/google.rpc.ErrorInfo")
    .describe("Marks this as Google's `ErrorInfo`."),
  reason: z.string().describe("Such as `TASK_NOT_FOUND`."),
  domain: z.literal("a2a-protocol.org").describe("Who defines `reason`."),
  metadata: z.object({ taskId: z.string().describe("Its id.") }).optional()
    .describe("Names the task that a 503 is about."),
}).meta({ id: "V1ErrorInfo" });

export type V1TaskState = z.infer<typeof V1TaskState>;
export type V1Part = z.infer<typeof V1Part>;
export type V1Message = z.infer<typeof V1Message>;
export type V1Task = z.infer<typeof V1Task>;
export type V1SendResult = z.infer<typeof V1SendResult>;
export type V1StreamEvent = z.infer<typeof V1StreamEvent>;
export type V1PushConfig = z.infer<typeof V1PushConfig>;
export type V1TaskPushConfig = z.infer<typeof V1TaskPushConfig>;
export type V1ErrorInfo = z.infer<typeof V1ErrorInfo>;
