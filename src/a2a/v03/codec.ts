import type { V03SendParams } from "../../../schemas/rpc/v03.ts";
import type {
  V03IncomingPart,
  V03Message,
  V03Part,
  V03PushConfig,
  V03StreamEvent,
  V03Task,
  V03TaskPushConfig,
  V03TaskState,
} from "../../../schemas/rpc/v03_objects.ts";
import { isObject, isoTime, type Message, type Part } from "../../core/mod.ts";
import {
  isActive,
  type Task,
  type TaskEvent,
  type TaskState,
  type TaskUpdate,
} from "../../tasks/mod.ts";
import type { Webhook } from "../push/webhook.ts";
import * as standard from "../standard/codec.ts";

export function decodeSend({ message, configuration, metadata }: V03SendParams): standard.Send {
  const webhook = configuration?.pushNotificationConfig;
  return {
    message: standard.decodeMessage(
      message,
      message.role === "agent",
      message.parts.map(decodePart),
    ),
    taskId: message.taskId,
    contextId: message.contextId,
    metadata,
    historyLength: configuration?.historyLength,
    blocking: configuration?.blocking !== false,
    webhook: webhook && decodeWebhook(webhook),
  };
}

function decodePart({ text, file, data, metadata }: V03IncomingPart): Part {
  if (text !== undefined) return { kind: "text", text, metadata };
  if (!file) return { kind: "data", data, metadata };
  const { uri, bytes = "", name: filename, mimeType: mediaType } = file;
  return uri === undefined
    ? { kind: "bytes", base64: standard.plainBase64(bytes), filename, mediaType, metadata }
    : { kind: "url", url: uri, filename, mediaType, metadata };
}

export function decodeWebhook({ id, url, token, authentication }: V03PushConfig): Webhook {
  return { version: "0.3", id: id || "default", url, token, authentication };
}

export function encodeWebhook(
  taskId: string,
  { id, url, token, authentication }: Webhook,
): V03TaskPushConfig {
  return { taskId, pushNotificationConfig: { id, url, token, authentication } };
}

function encodePart(given: Part): V03Part {
  const part = standard.toContentPart(given);
  const { metadata, filename: name, mediaType: mimeType } = part;
  switch (part.kind) {
    case "text":
      return { kind: "text", text: part.text, metadata };
    case "data":
      // This version carries only objects. The official SDK wraps other values the same way.
      return {
        kind: "data",
        data: isObject(part.data) ? part.data : { value: part.data ?? null },
        metadata,
      };
    case "bytes":
      return { kind: "file", file: { bytes: part.base64, name, mimeType }, metadata };
    case "url":
      return { kind: "file", file: { uri: part.url, name, mimeType }, metadata };
  }
}

function encodeState(state: TaskState): V03TaskState {
  return state === "cancelled" ? "canceled" : state;
}

function encodeMessage(message: Message, place: standard.Place, position = 0): V03Message {
  const role = message.role === "assistant" ? "agent" : "user";
  const parts = standard.selectVisibleParts(message).map(encodePart);
  return { kind: "message", ...standard.assembleMessage(message, place, position, role, parts) };
}

function encodeStatus({ state, message, at }: TaskEvent, place: standard.Place): V03Task["status"] {
  return {
    state: encodeState(state),
    message: message && encodeMessage(standard.selectStatusMessage(message), place),
    timestamp: isoTime(at),
  };
}

export function encodeTask(task: Task, view: standard.TaskView = {}): V03Task {
  return {
    kind: "task",
    id: task.id,
    contextId: task.contextId,
    status: encodeStatus(task.status, task),
    artifacts: task.artifacts.map((artifact) => standard.encodeArtifact(artifact, encodePart)),
    history: standard.encodeHistory(task, view, encodeMessage),
    metadata: task.metadata,
  };
}

function encodeUpdate(update: TaskUpdate, place: standard.TaskPlace): V03StreamEvent {
  const { id: taskId, contextId } = place;
  if (update.kind === "artifact") {
    const { append, lastChunk } = update;
    const artifact = standard.encodeArtifact(update.artifact, encodePart);
    return { kind: "artifact-update", taskId, contextId, artifact, append, lastChunk };
  }
  return {
    kind: "status-update",
    taskId,
    contextId,
    status: encodeStatus(update.status, place),
    final: !isActive(update.status.state),
    metadata: standard.closingMetadata(update),
  };
}

export const EVENTS = { task: encodeTask, message: encodeMessage, update: encodeUpdate };
