import { z } from "zod";
import { type Message, once } from "../core/mod.ts";
import { TASK_STATES } from "./task.ts";

const Metadata = z.record(z.string(), z.unknown());

const partDetails = {
  mediaType: z.string().optional(),
  filename: z.string().optional(),
  metadata: Metadata.optional(),
};

const Parts = z.array(z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("text"), text: z.string(), ...partDetails }),
  z.object({ kind: z.literal("data"), data: z.unknown().default(null), ...partDetails }),
  z.object({ kind: z.literal("bytes"), base64: z.string(), ...partDetails }),
  z.object({ kind: z.literal("url"), url: z.string(), ...partDetails }),
]));

const StoredMessage: z.ZodType<Message> = z.object({
  role: z.enum(["system", "user", "assistant"]),
  parts: Parts,
  messageId: z.string().optional(),
  metadata: Metadata.optional(),
  extensions: z.array(z.string()).optional(),
  referenceTaskIds: z.array(z.string()).optional(),
});

const StoredEvent = z.object({
  at: z.number(),
  state: z.enum(TASK_STATES),
  message: StoredMessage.optional(),
});

function column<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  const compiled = once(() => z.compile(schema));
  return z.string().transform((json) => compiled().parse(JSON.parse(json)));
}

/** What the caller sent. */
export const InputColumn = column(z.object({
  history: z.array(StoredMessage),
  input: Metadata.optional(),
}));

export const ProgressColumn = column(z.object({
  events: z.tuple([StoredEvent], StoredEvent),
  metadata: Metadata,
}));

export const ArtifactsColumn = column(z.array(z.object({
  id: z.string(),
  parts: Parts,
  name: z.string().optional(),
  description: z.string().optional(),
  metadata: Metadata.optional(),
})));
