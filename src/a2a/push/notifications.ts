import { isFinal, type Task, type TaskUpdate } from "../../tasks/mod.ts";
import * as v03 from "../v03/codec.ts";
import * as v1 from "../v1/codec.ts";
import type { Webhook } from "./webhook.ts";

export interface Notification {
  headers: Record<string, string>;
  body: string;
}

/** The webhook's notification number `index`, counted from the task's start, if there is one yet. */
export function notification(
  task: Task,
  webhook: Webhook,
  index: number,
): Notification | undefined {
  const { version, token, authentication } = webhook;
  const payload = version === "1.0" ? v1Payload(task, index) : v03Payload(task, index);
  if (!payload) return undefined;
  const headers: Record<string, string> = {
    "content-type": version === "1.0" ? "application/a2a+json" : "application/json",
  };
  if (token) headers["x-a2a-notification-token"] = token;
  if (authentication?.credentials) {
    headers.authorization = `${
      authentication.schemes[0] || "Bearer"
    } ${authentication.credentials}`;
  }
  return { headers, body: JSON.stringify(payload) };
}

/** The whole task at each status. Output and result metadata come only with the newest. */
function v03Payload(task: Task, index: number): unknown {
  const status = task.events[index];
  if (!status) return undefined;
  const isNewest = index === task.events.length - 1;
  return v03.encodeTask(isNewest ? task : { ...task, status, artifacts: [], metadata: {} });
}

/** Each status. Before the last comes each artifact, whole: by then none of them can change. */
function v1Payload(task: Task, index: number): unknown {
  const updates = task.events.flatMap((status): TaskUpdate[] => {
    if (!isFinal(status.state)) return [{ kind: "status", status, metadata: {} }];
    const artifacts = task.artifacts
      .map((artifact): TaskUpdate => ({
        kind: "artifact",
        artifact,
        append: false,
        lastChunk: true,
      }));
    return [...artifacts, { kind: "status", status, metadata: task.metadata }];
  });
  const update = updates[index];
  return update && v1.encodeUpdate(update, task);
}
