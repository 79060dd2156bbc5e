// The fields that A2A 0.3 and 1.0 have in common.
import { z } from "zod";
import { JsonObject } from "../routes/contract.ts";
import { numeric } from "./lenient.ts";

const LONGEST_ID = 256;
const LONGEST_HEADER = 8_192;

/** An id that a client may invent. Empty means unset. */
export const ClientId = z.string().max(LONGEST_ID)
  .refine((id) => !id.includes("\0") && id.isWellFormed(), "must be Unicode text with no NUL");

export const TaskId = z.string().trim().min(1).describe("The task's id.");

export const IdempotencyKey = z.string().trim().min(1).max(LONGEST_ID)
  .describe("On a send: the same key and body from one credential give the same task.");

export const HistoryLength = numeric(z.int().min(0))
  .describe(
    "At most this many of the newest messages. 0 leaves `history` out; absent gives all, " +
      "but only the newest 10 in the reply to tool results.",
  );

export const Base64 = z.string().regex(/^[\w+/\s-]*(?:={1,2}\s*)?$/, "expected base64")
  .describe("The file's bytes, in base64.");

export const FileUrl = z.string().min(1).describe(
  "Handed to the model. The server never fetches it.",
);

export const HeaderValue = z.string().trim().max(LONGEST_HEADER)
  .regex(/^[ -~]*$/, "expected printable ASCII, since it is sent in a header");

export const messageFields = {
  messageId: z.string().min(1).describe("Chosen by the sender."),
  contextId: ClientId.optional().describe("The conversation. Its earlier turns reach the model."),
  taskId: z.string().trim().optional().describe("The task that this message continues."),
  referenceTaskIds: z.array(z.string()).optional(),
  extensions: z.array(z.string()).optional(),
  metadata: JsonObject.optional(),
};

export const artifactFields = {
  artifactId: z.string(),
  name: z.string().optional(),
  description: z.string().optional(),
  metadata: JsonObject.optional(),
};

export const taskFields = {
  id: z.string(),
  contextId: z.string(),
  metadata: JsonObject.optional().describe("The skill's result metadata, such as route and cost."),
};

export const statusUpdateFields = {
  taskId: z.string(),
  contextId: z.string(),
  metadata: JsonObject.optional().describe("On the closing event: the skill's result metadata."),
};

export const artifactUpdateFields = {
  taskId: z.string(),
  contextId: z.string(),
  append: z.boolean().describe("False creates the artifact, or replaces what was sent of it."),
  lastChunk: z.boolean(),
};

export const configurationFields = {
  acceptedOutputModes: z.array(z.string()).optional().describe("A hint, which no skill needs."),
  historyLength: HistoryLength.optional(),
};

export const SkillMetadata = JsonObject
  .describe("`skill`, and that skill's input. Laid over the message's own `metadata`.");

export const webhookFields = {
  id: ClientId.optional().describe("A config with the same id is replaced."),
  url: z.string().trim().min(1).max(LONGEST_HEADER)
    .describe("An http or https URL on a public host, or on one in `push.allowedHosts`."),
  token: HeaderValue.optional().describe("Sent back in `X-A2A-Notification-Token`."),
};
