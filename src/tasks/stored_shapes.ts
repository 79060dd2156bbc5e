import { z } from "zod";
import { JsonObject } from "../../schemas/routes/contract.ts";
import { Artifact, Message } from "../../schemas/turn.ts";
import { once } from "../core/mod.ts";
import { TASK_STATES } from "./task.ts";

const StoredEvent = z.object({
  at: z.number(),
  state: z.enum(TASK_STATES),
  message: Message.optional(),
});

function column<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  const compiled = once(() => z.compile(schema));
  return z.string().transform((json) => compiled().parse(JSON.parse(json)));
}

/** What the caller sent. */
export const InputColumn = column(z.object({
  history: z.array(Message),
  input: JsonObject.optional(),
}));

export const ProgressColumn = column(z.object({
  events: z.tuple([StoredEvent], StoredEvent),
  metadata: JsonObject,
}));

export const ArtifactsColumn = column(z.array(Artifact));
