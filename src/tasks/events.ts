import { type Message, type Part, textPart } from "../core/mod.ts";
import type { TaskEvent, TaskState } from "./task.ts";

export const EXPIRED = "The task expired: it made no progress within tasks.ttlMinutes.";
export const TOOLS_EXPIRED =
  "The task expired: its tool calls got no results within tasks.toolMinutes.";
export const CROWDED_OUT =
  "The task expired: its caller has newer tasks waiting for tool results, up to limits.waitingTasks.";
export const INTERRUPTED =
  "The task was interrupted: the server that ran it stopped or restarted before it finished.";
export const SHUT_DOWN = "The task was interrupted: the server shut down before it finished.";
export const CANCELLED = "The task was cancelled.";
export const REVOKED = "The task was cancelled: its key was revoked.";

export function agentMessage(content: string | Part[]): Message {
  const parts = typeof content === "string" ? [textPart(content)] : content;
  return { role: "assistant", messageId: crypto.randomUUID(), parts };
}

export function taskEvent(at: number, state: TaskState, content?: string | Part[]): TaskEvent {
  return content === undefined ? { at, state } : { at, state, message: agentMessage(content) };
}
