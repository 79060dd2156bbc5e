// The fields that A2A 0.3 and 1.0 have in common.
import { z } from "zod";
import { JsonObject } from "../routes/contract.ts";
import { numeric } from "./lenient.ts";
import { ResultMetadata } from "./metadata.ts";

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
  referenceTaskIds: z.array(z.string()).optional()
    .describe("Other tasks that this message refers to."),
  extensions: z.array(z.string()).optional()
    .describe("The URIs of the A2A extensions that it uses."),
  metadata: JsonObject.optional()
    .describe("On a send: the skill's input, where the request's `metadata` leaves it unset."),
};

export const artifactFields = {
  artifactId: z.string().describe("Unique within the task."),
  name: z.string().optional().describe("The artifact's name, such as `reasoning`."),
  description: z.string().optional().describe("What it holds, for people."),
  metadata: JsonObject.optional().describe("More about the artifact."),
};

export const taskFields = {
  id: z.string().describe("The task's id."),
  contextId: z.string().describe("Its conversation. Send it with the next message to go on."),
  metadata: ResultMetadata.optional(),
};

export const statusUpdateFields = {
  taskId: z.string().describe("The task whose status changed."),
  contextId: z.string().describe("That task's conversation."),
  metadata: ResultMetadata.optional(),
};

export const artifactUpdateFields = {
  taskId: z.string().describe("The task that the output belongs to."),
  contextId: z.string().describe("That task's conversation."),
  append: z.boolean().describe("False creates the artifact, or replaces what was sent of it."),
  lastChunk: z.boolean().describe("Whether the artifact is now whole."),
};

export const configurationFields = {
  acceptedOutputModes: z.array(z.string()).optional().describe("A hint, which no skill needs."),
  historyLength: HistoryLength.optional(),
};

export const webhookFields = {
  id: ClientId.optional().describe("A config with the same id is replaced."),
  url: z.string().trim().min(1).max(LONGEST_HEADER)
    .describe("An http or https URL on a public host, or on one in `push.allowedHosts`."),
  token: HeaderValue.optional().describe("Sent back in `X-A2A-Notification-Token`."),
};
