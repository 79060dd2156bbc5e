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

const V03Role = z.enum(["user", "agent"]);

const V03File = lenient(
  z.object({
    bytes: common.Base64.optional(),
    uri: common.FileUrl.optional(),
    name: z.string().optional(),
    mimeType: z.string().optional(),
  }).refine(({ bytes, uri }) => (bytes === undefined) !== (uri === undefined), {
    error: "give either bytes or uri",
  }),
).meta({ id: "V03File", description: "Has either `bytes` or `uri`." });

const metadata = JsonObject.optional();

export const V03Part = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("text"), text: z.string(), metadata }),
  z.object({ kind: z.literal("file"), file: V03File, metadata }),
  z.object({ kind: z.literal("data"), data: JsonObject, metadata }),
]).meta({ id: "V03Part" });

const PART_KINDS = ["text", "file", "data"] as const;

export const V03IncomingPart = lenient(
  z.object({
    kind: z.enum(PART_KINDS).optional(),
    text: z.string().optional(),
    file: V03File.optional(),
    data: JsonObject.nullish(),
    metadata,
  }).refine((part) => {
    const given = PART_KINDS.filter((kind) => (part[kind] ?? undefined) !== undefined);
    return given.length === 1 && given[0] === (part.kind ?? given[0]);
  }, { error: "give exactly one of text, file and data, the one that kind names" }),
).meta({ id: "V03IncomingPart", description: "Has exactly one of `text`, `file` and `data`." });

export const V03IncomingMessage = lenient(z.object({
  kind: z.literal("message").optional(),
  role: V03Role,
  parts: z.array(V03IncomingPart).min(1),
  ...common.messageFields,
})).meta({ id: "V03IncomingMessage" });

export const V03Message = z.object({
  kind: z.literal("message"),
  role: V03Role,
  parts: z.array(V03Part),
  ...common.messageFields,
}).meta({ id: "V03Message" });

const V03Artifact = z.object({ ...common.artifactFields, parts: z.array(V03Part) })
  .meta({ id: "V03Artifact" });

const V03TaskStatus = z.object({
  state: V03TaskState,
  message: V03Message.optional(),
  timestamp: Timestamp,
}).meta({ id: "V03TaskStatus", description: "`message` is a question, or why the task failed." });

export const V03Task = z.object({
  kind: z.literal("task"),
  ...common.taskFields,
  status: V03TaskStatus,
  artifacts: z.array(V03Artifact).optional(),
  history: z.array(V03Message).optional(),
}).meta({ id: "V03Task" });

const V03StatusUpdate = z.object({
  kind: z.literal("status-update"),
  ...common.statusUpdateFields,
  status: V03TaskStatus,
  final: z.boolean().describe("Whether the stream ends here."),
}).meta({ id: "V03StatusUpdate" });

const V03ArtifactUpdate = z.object({
  kind: z.literal("artifact-update"),
  ...common.artifactUpdateFields,
  artifact: V03Artifact,
}).meta({ id: "V03ArtifactUpdate" });

export const V03StreamEvent = z
  .discriminatedUnion("kind", [V03Task, V03Message, V03StatusUpdate, V03ArtifactUpdate])
  .meta({ id: "V03StreamEvent" });

export const V03PushConfig = lenient(z.object({
  ...common.webhookFields,
  authentication: lenient(z.object({
    schemes: z.array(common.HeaderValue).max(16),
    credentials: common.HeaderValue.optional(),
  })).optional().describe("Sent as `Authorization: SCHEME CREDENTIALS`, with the first scheme."),
})).meta({ id: "V03PushConfig", description: "With no `id`, it is named `default`." });

export const V03TaskPushConfig = lenient(z.object({
  taskId: common.TaskId,
  pushNotificationConfig: V03PushConfig,
})).meta({ id: "V03TaskPushConfig" });

export type V03TaskState = z.infer<typeof V03TaskState>;
export type V03Part = z.infer<typeof V03Part>;
export type V03IncomingPart = z.infer<typeof V03IncomingPart>;
export type V03Message = z.infer<typeof V03Message>;
export type V03Task = z.infer<typeof V03Task>;
export type V03StreamEvent = z.infer<typeof V03StreamEvent>;
export type V03PushConfig = z.infer<typeof V03PushConfig>;
export type V03TaskPushConfig = z.infer<typeof V03TaskPushConfig>;
