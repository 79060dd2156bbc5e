import { AgentError, type Artifact, isToolCall, type Message, type Metadata } from "../core/mod.ts";
import type { Spending } from "../skills/mod.ts";

export const ACTIVE_STATES = ["submitted", "working"] as const;
export const FINAL_STATES = ["completed", "failed", "cancelled", "rejected"] as const;
export const TASK_STATES = [...ACTIVE_STATES, "input-required", ...FINAL_STATES] as const;

export type TaskState = (typeof TASK_STATES)[number];

/** A change of state. The message is a question, or the reason for a failure. */
export interface TaskEvent {
  at: number;
  state: TaskState;
  message?: Message | undefined;
}

/** The one task model, behind every dialect. A value is never changed; a change makes a new one. */
export interface Task {
  readonly id: string;
  readonly contextId: string;
  readonly owner: string;
  readonly skill: string;
  /** The node that is running it. `null` while it waits, is delegated, or has ended. */
  readonly node: string | null;
  /** The last of `events`. */
  readonly status: TaskEvent;
  readonly events: readonly TaskEvent[];
  readonly history: readonly Message[];
  /** The metadata that the caller sent. */
  readonly input: Metadata | undefined;
  readonly artifacts: readonly Artifact[];
  /** The skill's result metadata. */
  readonly metadata: Metadata;
  /** What its rounds so far have cost. It is kept only while there may be another. */
  readonly spending?: Spending | undefined;
}

export interface StatusUpdate {
  kind: "status";
  status: TaskEvent;
  metadata: Metadata;
}

export interface ArtifactUpdate {
  kind: "artifact";
  artifact: Artifact;
  /** Whether these parts add to the artifact, rather than create or replace it. */
  append: boolean;
  lastChunk: boolean;
}

export type TaskUpdate = StatusUpdate | ArtifactUpdate;

export function isActive(state: TaskState): boolean {
  return state === "submitted" || state === "working";
}

export function isFinal(state: TaskState): boolean {
  return !isActive(state) && state !== "input-required";
}

/** The task after `event`. A final state never changes, and nothing goes back to `submitted`. */
export function advance(task: Task, event: TaskEvent): Task {
  const from = task.status.state;
  if (isFinal(from) || (event.state === "submitted" && from !== "submitted")) {
    throw new Error(`A task cannot go from ${from} to ${event.state}`);
  }
  return {
    ...task,
    node: isActive(event.state) ? task.node : null,
    status: event,
    events: [...task.events, event],
  };
}

export function statusUpdate({ status, metadata }: Task): StatusUpdate {
  return { kind: "status", status, metadata };
}

export function createdAt(task: Task): number {
  return (task.events[0] ?? task.status).at;
}

export function waitsForTools({ state, message }: TaskEvent): boolean {
  return state === "input-required" && message !== undefined && message.parts.some(isToolCall);
}

/** The same for a task that never was, one that has expired, and someone else's. */
export function taskNotFound(): AgentError {
  return new AgentError("task-not-found", "Task not found");
}
