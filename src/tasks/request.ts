import type { Caller, Message, Metadata } from "../core/mod.ts";
import type { Statement } from "../store/mod.ts";
import type { Subscription } from "./feed.ts";
import type { Task } from "./task.ts";

/** What a codec hands the engine: the caller's words, and what its dialect can take back. */
export interface TaskRequest {
  caller: Caller;
  baseUrl: string;
  /** Absent means the default skill, or on a follow-up the task's own. */
  skill?: string | undefined;
  messages: readonly Message[];
  metadata?: Metadata | undefined;
  /** Continues this task. */
  taskId?: string | undefined;
  contextId?: string | undefined;
  /** Whether output can be seen before the task ends. */
  streaming: boolean;
  /** Whether text that was sent can be taken back. */
  retractable: boolean;
  /** Whether the caller can hold a conversation: its turn is kept, and a bare message will do. */
  conversational: boolean;
  /** Statements to commit together with the task, such as its webhook. */
  alongside?: ((task: Task) => Statement[]) | undefined;
  /** Marks the request's memory as in use, until the function it returns is called. */
  holdMemory?: (() => () => void) | undefined;
}

/** A stored task with a reader on it from its first event, or a reply that needed no task. */
export type Started = { subscription: Subscription } | { message: Message; contextId: string };

/** Runs some skills elsewhere, and keeps their tasks up to date through `Tasks.stored`. */
export interface Delegate {
  offers(skill: string): boolean;
  /** Hands the work over. Resolves with the id of the task that it stored for it. */
  submit(request: TaskRequest & { skill: string }): Promise<string>;
  /** Resolves once the work has been called off, and throws if it could not be. */
  cancel(task: Task): Promise<void>;
  /** The id of the task that is known elsewhere as `alias`. */
  resolve(alias: string): Promise<string | undefined>;
}
