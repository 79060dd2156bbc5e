import { isDeepStrictEqual } from "node:util";
import type {
  OmniArtifact,
  OmniSendParams,
  OmniState,
  OmniTask,
  OmniTaskRef,
} from "../../../schemas/rpc/omniroute.ts";
import {
  isoTime,
  type Message,
  type Metadata,
  type Part,
  textOf,
  textPart,
} from "../../core/mod.ts";
import {
  createdAt,
  type Task,
  TASK_STATES,
  type TaskEvent,
  type TaskState,
} from "../../tasks/mod.ts";

const STATES: Readonly<Record<TaskState, OmniState>> = {
  "submitted": "submitted",
  "working": "working",
  "input-required": "working",
  "completed": "completed",
  "failed": "failed",
  "rejected": "failed",
  "cancelled": "cancelled",
};

const ROLES = {
  system: "system",
  developer: "system",
  user: "user",
  assistant: "assistant",
  agent: "assistant",
} as const;

export function encodeState(state: TaskState): OmniState {
  return STATES[state];
}

export function statesShownAs(shown: OmniState): TaskState[] {
  return TASK_STATES.filter((state) => STATES[state] === shown);
}

export function decodeMessages({ message, messages }: OmniSendParams): Message[] {
  return (message ? [message] : messages ?? []).map(({ role, content, parts = [] }) => ({
    role: ROLES[role ?? "user"],
    parts: typeof content === "string"
      ? [textPart(content)]
      : (content ?? parts).map(({ text }) => textPart(text)),
  }));
}

export function encodeRef({ id, status }: Task): OmniTaskRef {
  return { id, state: STATES[status.state] };
}

export function encodePart(part: Part): OmniArtifact {
  if (part.kind === "text") return { type: "text", content: part.text };
  if (part.kind === "data") return { type: "json", content: JSON.stringify(part.data ?? null) };
  const { kind: _kind, ...file } = part;
  return { type: "json", content: JSON.stringify(file) };
}

/** A data part that only repeats the result metadata is left out: this dialect has it already. */
export function encodeParts(parts: readonly Part[], metadata: Metadata): OmniArtifact[] {
  return parts
    .filter((part, at) =>
      !(at > 0 && part.kind === "data" && isDeepStrictEqual(part.data, metadata))
    )
    .map(encodePart);
}

export function reasonOf({ state, message }: TaskEvent): string {
  return message ? textOf(message.parts) : `The task is ${state}.`;
}

export function encodeArtifacts({ artifacts, metadata, status }: Task): OmniArtifact[] {
  const encoded = artifacts.flatMap(({ parts }) => encodeParts(parts, metadata));
  if (STATES[status.state] === "failed") encoded.push({ type: "error", content: reasonOf(status) });
  if (status.state === "input-required") encoded.push({ type: "text", content: reasonOf(status) });
  return encoded;
}

export function encodeTask(task: Task, expiresAt: number): OmniTask {
  const { id, skill, status, history, input, events } = task;
  const messages = history.map(({ role, parts }) => ({
    role,
    content: parts.map((part) => encodePart(part).content).join("\n"),
  }));
  return {
    id,
    skill,
    state: STATES[status.state],
    input: { skill, messages, metadata: input },
    artifacts: encodeArtifacts(task),
    events: events.map(({ at, state, message }) => ({
      timestamp: isoTime(at),
      state: STATES[state],
      message: message && textOf(message.parts),
    })),
    metadata: { ...input, ...task.metadata },
    createdAt: isoTime(createdAt(task)),
    updatedAt: isoTime(status.at),
    expiresAt: isoTime(expiresAt),
  };
}
