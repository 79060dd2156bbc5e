import type { z } from "zod";
import type { Artifact, Caller, Message, Metadata, Part } from "../core/mod.ts";
import type { SkillRouter } from "./skill_router.ts";

/** What a skill is asked. */
export interface SkillRequest<Input = unknown> {
  /** The request's metadata, parsed by the skill's `input` schema. */
  input: Input;
  /** The metadata that came with the newest message alone, unchecked. */
  newMetadata: Metadata;
  /** The newest message. */
  message: Message;
  /** Every message of this task, oldest first. A resumed skill finds its own question here. */
  messages: readonly Message[];
  caller: Caller;
  /** The server's public URL, with no trailing slash. */
  baseUrl: string;
  /** Whether the caller can answer a task that asks for input. OmniRoute's dialect cannot. */
  conversational: boolean;
}

/** A request that has become a task. */
export interface SkillTask<Input = unknown> extends SkillRequest<Input> {
  id: string;
  contextId: string;
}

/** What a skill can do while it runs. */
export interface SkillContext {
  caller: Caller;
  /** Aborts when the task is cancelled, expires, or the server stops. */
  readonly signal: AbortSignal;
  /** Whether anyone can see output before the task ends, so that emitting early is worth it. */
  streaming: boolean;
  /** Adds to the task's first artifact, the answer. Reasoning goes to an artifact of its own. */
  emit(content: string | Part): void;
  /** Takes back all that was emitted. Returns false, and does nothing, if a reader has appended it. */
  restart(): boolean;
  /** Keeps the task from expiring until the returned function is called. */
  keepAlive(): () => void;
  /** The finished turns of this conversation, oldest first. */
  earlierTurns(): Promise<Message[]>;
  /** Routes prompts within the caller's permissions and budget. */
  router: SkillRouter;
}

export type NewArtifact = Omit<Artifact, "id"> & { id?: string | undefined };

/** How a skill's run ends. */
export type SkillResult<Output = Metadata> =
  /**
   * The task is complete. `artifacts` follow whatever was emitted. `parts` are the answer as the
   * router returned it, whose signatures the conversation then keeps.
   */
  | { artifacts?: NewArtifact[] | undefined; parts?: Part[] | undefined; metadata: Output }
  /** The task waits for an answer, or for the results of tool calls. The skill then runs again. */
  | { inputRequired: string | Part[]; metadata?: Output | undefined }
  /** The task failed. With `rejected`, it was refused before any work was done. */
  | { failed: string; rejected?: boolean | undefined; metadata?: Partial<Output> | undefined };

export interface SkillCard {
  id: string;
  name: string;
  description: string;
  tags: string[];
  examples: string[];
  /** Media types, where they differ from text and JSON. A skill that names none gets no files. */
  inputModes?: string[] | undefined;
  outputModes?: string[] | undefined;
}

/** One thing that the agent can do, as its card lists it. */
export interface Skill<Input = unknown, Output extends Metadata = Metadata> extends SkillCard {
  /** Checks the request's `metadata`. */
  input: z.ZodType<Input>;
  /** Describes the result's `metadata`. */
  output: z.ZodType<Output>;
  /** Throws an `AgentError` to refuse a request before any task is made. */
  check?(request: SkillRequest<Input>): void;
  /** Answers with a bare message and no task, or returns nothing to have `run` called. */
  reply?(request: SkillRequest<Input>): string | Part[] | undefined;
  run(
    task: SkillTask<Input>,
    context: SkillContext,
  ): SkillResult<Output> | Promise<SkillResult<Output>>;
}

/**
 * Infers a skill's input and output types from its schemas.
 *
 * @example
 * ```ts
 * import { defineSkill, textOf, z } from "@omniroute-a2a/server";
 *
 * export const count = defineSkill({
 *   id: "count",
 *   name: "Count",
 *   description: "Counts the pieces of a message.",
 *   tags: ["text"],
 *   examples: ["one two three"],
 *   input: z.object({ separator: z.string().default(" ") }),
 *   output: z.object({ pieces: z.int() }),
 *   run: ({ input, message }) => ({
 *     metadata: { pieces: textOf(message.parts).split(input.separator).length },
 *   }),
 * });
 * ```
 */
export function defineSkill<Input, Output extends Metadata>(
  skill: Skill<Input, Output>,
): Skill<Input, Output> {
  return skill;
}
