import { z } from "zod";
import { JsonObject } from "../../schemas/routes/contract.ts";
import { Artifact, Message, Part } from "../../schemas/turn.ts";
import { once } from "../core/mod.ts";
import { TASK_STATES } from "./task.ts";

function parserFor<Schema extends z.ZodType>(schema: Schema): (json: string) => z.output<Schema> {
  const compiled = once(() => z.compile(schema));
  return (json) => compiled().parse(JSON.parse(json));
}

/** What one round adds to a task. It is written once. */
const Round = z.object({
  history: z.array(Message),
  /** The metadata that this round set or changed. */
  input: JsonObject.optional(),
  /** The final answer with its signatures, for the conversation's later turns. */
  signedAnswer: z.array(Part).optional(),
});
export type Round = z.output<typeof Round>;

const parseRoundList = parserFor(z.array(Round));

/** Reads one or more rounds, with commas between. */
export function parseRounds(rounds: string): Round[] {
  return parseRoundList(`[${rounds}]`);
}

const StoredEvent = z.object({
  at: z.number(),
  state: z.enum(TASK_STATES),
  /** A number is the message's place in the history. */
  message: z.union([Message, z.int()]).optional(),
});
export type StoredEvent = z.output<typeof StoredEvent>;

export const parseProgress = parserFor(z.object({
  events: z.tuple([StoredEvent], StoredEvent),
  metadata: JsonObject,
  spending: z.object({
    spent: z.object({
      cost: z.number().nullable(),
      estimated: z.boolean(),
      saved: z.number().optional(),
    }),
    estimatedUsd: z.number().nullable(),
  }).optional(),
}));

export const parseArtifacts = parserFor(z.array(Artifact));
