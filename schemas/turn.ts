// The one model of a turn. Codecs translate every dialect and protocol to and from it, and tasks
// are stored in it.
import { z } from "zod";
import { JsonObject } from "./routes/contract.ts";

/** Asks a provider to cache the prompt up to and including what carries the mark. */
const CacheMark = z.object({ ttl: z.enum(["5m", "1h"]).optional() });

/** What a provider needs back verbatim. Only its own adapter reads `data`. */
export const Signature = z.object({
  provider: z.string(),
  protocol: z.string(),
  model: z.string(),
  data: JsonObject,
});
export type Signature = z.output<typeof Signature>;

const details = {
  mediaType: z.string().optional(),
  filename: z.string().optional(),
  metadata: JsonObject.optional(),
  cache: CacheMark.optional(),
  signature: Signature.optional(),
};

const TextPart = z.object({ kind: z.literal("text"), text: z.string(), ...details });
const DataPart = z.object({ kind: z.literal("data"), data: z.unknown().default(null), ...details });
const BytesPart = z.object({ kind: z.literal("bytes"), base64: z.string(), ...details });
const UrlPart = z.object({ kind: z.literal("url"), url: z.string(), ...details });
const ContentPart = z.discriminatedUnion("kind", [TextPart, DataPart, BytesPart, UrlPart]);

const ReasoningPart = z.object({ kind: z.literal("reasoning"), text: z.string(), ...details });

const ToolCallPart = z.object({
  kind: z.literal("tool-call"),
  id: z.string(),
  name: z.string(),
  /** JSON as the model wrote it, which may not parse. */
  arguments: z.string(),
  ...details,
});

const ToolResultPart = z.object({
  kind: z.literal("tool-result"),
  /** The id of the call that this answers. */
  id: z.string(),
  name: z.string().optional(),
  content: z.array(ContentPart),
  isError: z.boolean().optional(),
  ...details,
});

export const Part = z.discriminatedUnion("kind", [
  ...ContentPart.options,
  ReasoningPart,
  ToolCallPart,
  ToolResultPart,
]);

export type TextPart = z.output<typeof TextPart>;
export type DataPart = z.output<typeof DataPart>;
export type BytesPart = z.output<typeof BytesPart>;
export type UrlPart = z.output<typeof UrlPart>;
export type ContentPart = z.output<typeof ContentPart>;
export type ReasoningPart = z.output<typeof ReasoningPart>;
export type ToolCallPart = z.output<typeof ToolCallPart>;
export type ToolResultPart = z.output<typeof ToolResultPart>;
/** One piece of a message or an artifact, the same whichever dialect carried it. */
export type Part = z.output<typeof Part>;

/** Tool calls and reasoning are the assistant's. Tool results come in a user message. */
export const Message = z.object({
  role: z.enum(["system", "user", "assistant"]),
  parts: z.array(Part),
  messageId: z.string().optional(),
  metadata: JsonObject.optional(),
  extensions: z.array(z.string()).optional(),
  referenceTaskIds: z.array(z.string()).optional(),
});
export type Message = z.output<typeof Message>;

export const Artifact = z.object({
  /** Unique within its task. */
  id: z.string(),
  parts: z.array(Part),
  name: z.string().optional(),
  description: z.string().optional(),
  metadata: JsonObject.optional(),
});
export type Artifact = z.output<typeof Artifact>;

export const Tool = z.object({
  name: z.string(),
  description: z.string().optional(),
  /** A JSON Schema for the arguments. */
  parameters: JsonObject.optional(),
  strict: z.boolean().optional(),
  cache: CacheMark.optional(),
});
export type Tool = z.output<typeof Tool>;

export const ReasoningEffort = z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]);
export type ReasoningEffort = z.output<typeof ReasoningEffort>;

export const ResponseFormat = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text").describe("Plain text, the default.") }),
  z.object({ type: z.literal("json_object").describe("Any JSON object.") }),
  z.object({
    type: z.literal("json_schema").describe("JSON that is checked against a schema."),
    json_schema: z.object({
      name: z.string().optional().describe("A name for the schema."),
      description: z.string().optional().describe("Tells the model what the answer is for."),
      schema: JsonObject.describe("The JSON Schema that the answer must fit."),
      strict: z.boolean().optional().describe(
        "Asks the provider to enforce the schema as it writes.",
      ),
    }).describe("The schema, with its name."),
  }),
]);
export type ResponseFormat = z.output<typeof ResponseFormat>;
