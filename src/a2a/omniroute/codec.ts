import { isDeepStrictEqual } from "node:util";
import type { ChatToolCall } from "../../../schemas/chat.ts";
import type {
  OmniArtifact,
  OmniSendParams,
  OmniState,
  OmniTask,
  OmniTaskRef,
} from "../../../schemas/rpc/omniroute.ts";
import { decodeChatMessages, encodeChatToolCall } from "../../chat/mod.ts";
import {
  isoTime,
  isToolCall,
  type Message,
  type Metadata,
  type Part,
  textOf,
} from "../../core/mod.ts";
import {
  createdAt,
  type Task,
  TASK_STATES,
  type TaskEvent,
  type TaskState,
  waitsForTools,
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

export function encodeState(state: TaskState): OmniState {
  return STATES[state];
}

export function statesShownAs(shown: OmniState): TaskState[] {
  return TASK_STATES.filter((state) => STATES[state] === shown);
}

export function decodeMessages({ message, messages }: OmniSendParams): Message[] {
  return decodeChatMessages((message ? [message] : messages ?? []).map((given) => {
    const content = given.parts?.map(({ text }) => ({ type: "text", text } as const));
    return content ? { ...given, content } : given;
  }));
}

export function encodeRef({ id, status }: Task): OmniTaskRef {
  return { id, state: STATES[status.state] };
}

export function encodePart(part: Part): OmniArtifact {
  if (part.kind === "text") return { type: "text", content: part.text };
  if (part.kind === "data") return { type: "json", content: JSON.stringify(part.data ?? null) };
  const { kind: _kind, cache: _cache, signature: _signature, ...file } = part;
  return { type: "json", content: JSON.stringify(file) };
}

/** Leaves out reasoning, and a data part that only repeats the result metadata. */
export function encodeParts(parts: readonly Part[], metadata: Metadata): OmniArtifact[] {
  return parts
    .filter((part, at) =>
      part.kind !== "reasoning" &&
      !(at > 0 && part.kind === "data" && isDeepStrictEqual(part.data, metadata))
    )
    .map(encodePart);
}

export function joinReasoning(parts: readonly Part[]): string {
  return parts.map((part) => part.kind === "reasoning" ? part.text : "").join("");
}

/** The result metadata, which in this dialect also holds the reasoning and the awaited calls. */
export function encodeResult({ artifacts, metadata, status }: Task): Metadata {
  const reasoning = artifacts.map(({ parts }) => joinReasoning(parts)).join("");
  const result = reasoning ? { ...metadata, reasoning } : metadata;
  return waitsForTools(status) ? { ...result, tool_calls: showCalls(status.message) } : result;
}

export function explainStatus({ state, message }: TaskEvent): string {
  const called = showCalls(message)?.map((call) => call.function.name);
  if (called) return `Waiting for the results of ${called.join(", ")}.`;
  return message ? textOf(message.parts) : `The task is ${state}.`;
}

export function encodeArtifacts({ artifacts, metadata, status }: Task): OmniArtifact[] {
  const encoded = artifacts.flatMap(({ parts }) => encodeParts(parts, metadata));
  if (STATES[status.state] === "failed") {
    encoded.push({ type: "error", content: explainStatus(status) });
  }
  if (status.state === "input-required" && !waitsForTools(status)) {
    encoded.push({ type: "text", content: explainStatus(status) });
  }
  return encoded;
}

/** Calls to be read, and not sent back, so with no signatures. */
function showCalls(message: Message | undefined): ChatToolCall[] | undefined {
  const calls = message?.parts.filter(isToolCall)
    .map((call) => encodeChatToolCall({ ...call, signature: undefined }));
  return calls?.length ? calls : undefined;
}

function joinContent(parts: readonly Part[]): string {
  return parts.map((part) => encodePart(part).content).join("\n");
}

/** As Chat Completions has it, where each tool result is a message of its own. */
function encodeMessage(message: Message): OmniTask["input"]["messages"] {
  const { role, parts } = message;
  const results = parts.filter((part) => part.kind === "tool-result")
    .map(({ id, content }) => ({ role: "tool", content: joinContent(content), tool_call_id: id }));
  const said = parts.filter(({ kind }) =>
    !["reasoning", "tool-call", "tool-result"].includes(kind)
  );
  if (results.length > 0 && said.length === 0) return results;
  return [...results, { role, content: joinContent(said), tool_calls: showCalls(message) }];
}

export function encodeTask(task: Task, expiresAt: number): OmniTask {
  const { id, skill, status, history, input, events } = task;
  return {
    id,
    skill,
    state: STATES[status.state],
    input: { skill, messages: history.flatMap(encodeMessage), metadata: input },
    artifacts: encodeArtifacts(task),
    events: events.map((event) => ({
      timestamp: isoTime(event.at),
      state: STATES[event.state],
      message: event.message && explainStatus(event),
    })),
    metadata: { ...input, ...encodeResult(task) },
    createdAt: isoTime(createdAt(task)),
    updatedAt: isoTime(status.at),
    expiresAt: isoTime(expiresAt),
  };
}
