import type { Caller, Message, Metadata } from "../core/mod.ts";
import type { Statement } from "../store/mod.ts";
import type { Subscription } from "./feed.ts";
import type { Task } from "./task.ts";

/** How the caller reads the answer. An append-only stream has no way to take text back. */
export type Delivery = "blocking" | "detached" | "stream" | "append-only-stream";

/** What a codec hands the engine: the caller's words, and what its dialect can do. */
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
  delivery: Delivery;
  /** Whether the caller can hold a conversation, answer a waiting task, and take a bare message. */
  conversational: boolean;
  /** The request's `Idempotency-Key`, and a digest of what it asks. */
  idempotency?: { key: string; fingerprint: string } | undefined;
  /** Statements to commit together with the task, such as its webhook. */
  alongside?: ((task: Task) => Statement[]) | undefined;
  /** Marks the request's memory as in use, until the function it returns is called. */
  holdMemory?: (() => () => void) | undefined;
}

/** A stored task with a reader on it from its first event, or a reply that needed no task. */
export type Started = { subscription: Subscription } | { message: Message; contextId: string };

/** Runs some skills elsewhere, and keeps their tasks up to date through `StoredTasks`. */
export interface Delegate {
  offers(skill: string): boolean;
  /** Hands the work over. Resolves with the id of the task that it stored for it. */
  submit(request: TaskRequest & { skill: string }): Promise<string>;
  /** Resolves once the work has been called off, and throws if it could not be. */
  cancel(task: Task): Promise<void>;
  /** The id of the task that is known elsewhere as `alias`. */
  resolve(alias: string): Promise<string | undefined>;
}

export function isStream(delivery: Delivery): boolean {
  return delivery === "stream" || delivery === "append-only-stream";
}
