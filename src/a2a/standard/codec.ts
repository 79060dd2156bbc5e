// What the codecs of A2A 0.3 and 1.0 have in common.
import { Buffer } from "node:buffer";
import type { Artifact, Message, Metadata, Part } from "../../core/mod.ts";
import { isActive, type StatusUpdate, type Task, type TaskUpdate } from "../../tasks/mod.ts";
import type { Webhook } from "../push/webhook.ts";

export { selectStatusMessage, selectVisibleParts, toContentPart } from "./tool_parts.ts";

/** What a message or an event belongs to. A bare message has no task. */
export interface Place {
  id?: string | undefined;
  contextId: string;
}

export type TaskPlace = Pick<Task, "id" | "contextId">;

/** How much of a task the caller asked to see. */
export interface TaskView {
  historyLength?: number | undefined;
  withoutArtifacts?: boolean | undefined;
}

/** A send, as either version's codec reads it. An empty id is unset. */
export interface Send extends TaskView {
  message: Message;
  taskId: string | undefined;
  contextId: string | undefined;
  metadata: Metadata | undefined;
  /** Whether to wait until the task ends or asks for input. Streams ignore it. */
  blocking: boolean;
  webhook: Webhook | undefined;
}

/** Turns the task model into the events of one version's streams. */
export interface StreamCodec<Event> {
  task(task: Task, view: TaskView): Event;
  message(message: Message, place: Place): Event;
  update(update: TaskUpdate, place: TaskPlace): Event;
}

type MessageDetails = Pick<Message, "metadata" | "extensions" | "referenceTaskIds">;

interface WireMessage<Role, WirePart> extends MessageDetails {
  messageId: string;
  contextId: string;
  taskId: string | undefined;
  role: Role;
  parts: WirePart[];
}

type WireArtifact<WirePart> = Omit<Artifact, "id" | "parts"> & {
  artifactId: string;
  parts: WirePart[];
};

export function decodeMessage(
  { messageId, metadata, extensions, referenceTaskIds }: MessageDetails & { messageId: string },
  fromAgent: boolean,
  parts: Part[],
): Message {
  const role = fromAgent ? "assistant" : "user";
  return { role, parts, messageId, metadata, extensions, referenceTaskIds };
}

/** `position` names a message that came with no id, as OmniRoute's do. */
export function assembleMessage<Role, WirePart>(
  message: Message,
  { id: taskId, contextId }: Place,
  position: number,
  role: Role,
  parts: WirePart[],
): WireMessage<Role, WirePart> {
  const { messageId = `${taskId}-${position}`, extensions, referenceTaskIds } = message;
  // A2A has no system role, so such a message is shown as the user's and marked.
  const metadata = message.role === "system"
    ? { ...message.metadata, role: "system" }
    : message.metadata;
  return { messageId, contextId, taskId, role, parts, metadata, extensions, referenceTaskIds };
}

export function encodeArtifact<WirePart>(
  { id, name, description, parts, metadata }: Artifact,
  encodePart: (part: Part) => WirePart,
): WireArtifact<WirePart> {
  return { artifactId: id, name, description, parts: parts.map(encodePart), metadata };
}

export function encodeHistory<Wire>(
  task: Task,
  { historyLength = Infinity }: TaskView,
  encode: (message: Message, place: Place, position: number) => Wire,
): Wire[] | undefined {
  if (historyLength === 0) return undefined;
  const first = Math.max(0, task.history.length - historyLength);
  return task.history.slice(first).map((message, at) => encode(message, task, first + at));
}

export function closingMetadata({ status, metadata }: StatusUpdate): Metadata | undefined {
  return isActive(status.state) ? undefined : metadata;
}

/** Providers take only padded, unwrapped base64 in the standard alphabet. */
export function plainBase64(base64: string): string {
  const isPlain = base64.length % 4 === 0 && !/[\s_-]/.test(base64);
  return isPlain ? base64 : Buffer.from(base64, "base64").toString("base64");
}
