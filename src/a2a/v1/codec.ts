import type { V1SendParams } from "../../../schemas/rpc/v1.ts";
import type {
  V1Message,
  V1Part,
  V1PushConfig,
  V1StreamEvent,
  V1Task,
  V1TaskPushConfig,
  V1TaskState,
} from "../../../schemas/rpc/v1_objects.ts";
import { isoTime, type Message, newId, type Part } from "../../core/mod.ts";
import type { Task, TaskEvent, TaskState, TaskUpdate } from "../../tasks/mod.ts";
import type { Webhook } from "../push/webhook.ts";
import * as standard from "../standard/codec.ts";

export const STATES: Readonly<Record<TaskState, V1TaskState>> = {
  "submitted": "TASK_STATE_SUBMITTED",
  "working": "TASK_STATE_WORKING",
  "input-required": "TASK_STATE_INPUT_REQUIRED",
  "completed": "TASK_STATE_COMPLETED",
  "failed": "TASK_STATE_FAILED",
  "cancelled": "TASK_STATE_CANCELED",
  "rejected": "TASK_STATE_REJECTED",
};

export function decodeSend({ message, configuration, metadata }: V1SendParams): standard.Send {
  const webhook = configuration?.taskPushNotificationConfig;
  const parts = message.parts.map(decodePart);
  return {
    message: standard.decodeMessage(message, message.role === "ROLE_AGENT", parts),
    taskId: message.taskId,
    contextId: message.contextId,
    metadata,
    historyLength: configuration?.historyLength,
    blocking: !configuration?.returnImmediately,
    webhook: webhook && decodeWebhook(webhook),
  };
}

function decodePart({ text, raw, url, data, mediaType, filename, metadata }: V1Part): Part {
  const details = { mediaType: mediaType || undefined, filename: filename || undefined, metadata };
  if (text !== undefined) return { kind: "text", text, ...details };
  if (raw !== undefined) return { kind: "bytes", base64: standard.plainBase64(raw), ...details };
  return url === undefined ? { kind: "data", data, ...details } : { kind: "url", url, ...details };
}

export function decodeWebhook({ id, url, token, authentication: given }: V1PushConfig): Webhook {
  const authentication = given && { schemes: [given.scheme], credentials: given.credentials };
  return { version: "1.0", id: id || newId(), url, token, authentication };
}

export function encodeWebhook(
  taskId: string,
  { id, url, token, authentication: stored }: Webhook,
): V1TaskPushConfig {
  const scheme = stored?.schemes[0];
  const authentication = scheme ? { scheme, credentials: stored.credentials } : undefined;
  return { taskId, id, url, token, authentication };
}

function encodePart(given: Part): V1Part {
  const part = standard.toContentPart(given);
  const { mediaType, filename, metadata } = part;
  switch (part.kind) {
    case "text":
      return { text: part.text, mediaType, filename, metadata };
    case "data":
      return { data: part.data ?? null, mediaType, filename, metadata };
    case "bytes":
      return { raw: part.base64, mediaType, filename, metadata };
    case "url":
      return { url: part.url, mediaType, filename, metadata };
  }
}

function encodeMessage(message: Message, place: standard.Place, position = 0): V1Message {
  const role = message.role === "assistant" ? "ROLE_AGENT" : "ROLE_USER";
  return standard.assembleMessage(
    message,
    place,
    position,
    role,
    standard.selectVisibleParts(message).map(encodePart),
  );
}

function encodeStatus({ state, message, at }: TaskEvent, place: standard.Place): V1Task["status"] {
  return {
    state: STATES[state],
    message: message && encodeMessage(standard.selectStatusMessage(message), place),
    timestamp: isoTime(at),
  };
}

export function encodeTask(task: Task, view: standard.TaskView = {}): V1Task {
  return {
    id: task.id,
    contextId: task.contextId,
    status: encodeStatus(task.status, task),
    artifacts: view.withoutArtifacts
      ? undefined
      : task.artifacts.map((artifact) => standard.encodeArtifact(artifact, encodePart)),
    history: standard.encodeHistory(task, view, encodeMessage),
    metadata: task.metadata,
  };
}

export function encodeUpdate(update: TaskUpdate, place: standard.TaskPlace): V1StreamEvent {
  const { id: taskId, contextId } = place;
  if (update.kind === "artifact") {
    const { append, lastChunk } = update;
    const artifact = standard.encodeArtifact(update.artifact, encodePart);
    return { artifactUpdate: { taskId, contextId, artifact, append, lastChunk } };
  }
  const status = encodeStatus(update.status, place);
  const metadata = standard.closingMetadata(update);
  return { statusUpdate: { taskId, contextId, status, metadata } };
}

export const EVENTS = {
  task: (task: Task, view: standard.TaskView): { task: V1Task } => (
    { task: encodeTask(task, view) }
  ),
  message: (message: Message, place: standard.Place): { message: V1Message } => (
    { message: encodeMessage(message, place) }
  ),
  update: encodeUpdate,
};
