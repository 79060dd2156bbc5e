import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { HubEventData, type HubTask } from "../../schemas/conductor_hub.ts";
import { type Artifact, type Metadata, textPart } from "../core/mod.ts";
import { advance, isFinal, type Task, taskEvent, type TaskState } from "../tasks/mod.ts";
import { decode } from "./hub.ts";

/** What the hub says of one job, in our terms. */
export interface News {
  state: TaskState;
  /** Kept in the task's `metadata.conductor`. */
  details: Readonly<Record<string, string | boolean | undefined>>;
}

const STATE_OF_EVENT = new Map<string | undefined, TaskState>([
  ["task.created", "submitted"],
  ["task.scheduled", "working"],
  ["task.input_required", "working"],
  ["task.completed", "completed"],
  ["task.failed", "failed"],
  ["task.canceled", "cancelled"],
]);

const Mirrored = z.object({ conductor: z.looseObject({ task_id: z.string() }) });

export function hubIdOf(task: Task): string {
  return Mirrored.parse(task.metadata).conductor.task_id;
}

/** Nothing for an event that is not about a job's state. Throws for one that is malformed. */
export function readEvent(
  name: string | undefined,
  data: string,
): { hubId: string; news: News } | undefined {
  const state = STATE_OF_EVENT.get(name);
  if (!state) return undefined;
  const { task_id: hubId, mode, from, runner_id: runner, manifest } =
    decode(HubEventData, data).payload;
  return { hubId, news: { state, details: { mode, from, runner, ...asking(name), ...manifest } } };
}

export function readStatus({ status, mode, assigned_runner: runner, manifest }: HubTask): News {
  const event = `task.${status}`;
  // The hub's names for a job that is under way are not known, but such a job has a runner.
  const state = STATE_OF_EVENT.get(event) ?? (runner ? "working" : "submitted");
  return { state, details: { mode, runner, ...asking(event), ...manifest } };
}

function asking(event: string | undefined): News["details"] {
  return event === "task.input_required" ? { input_required: true } : {};
}

/** The task after `news`, or nothing when the news is old or comes after the end. */
export function applyNews(task: Task, { state, details }: News, now: number): Task | undefined {
  if (isFinal(task.status.state)) return undefined;
  const known = Mirrored.parse(task.metadata).conductor;
  const given = Object.entries(details).filter(([, value]) => value !== undefined);
  const conductor: Metadata = { ...known, ...Object.fromEntries(given) };
  const informed = { ...task, metadata: { ...task.metadata, conductor } };
  if (state === task.status.state || state === "submitted") {
    return isDeepStrictEqual(conductor, known) ? undefined : informed;
  }
  const reason = state === "failed"
    ? String(details.error || "The Conductor job failed.")
    : undefined;
  const artifacts = isFinal(state) ? resultOf(details) : [];
  return advance({ ...informed, artifacts }, taskEvent(now, state, reason));
}

function resultOf({ summary, branch }: News["details"]): Artifact[] {
  const text = [summary, branch && `Branch: ${branch}`].filter(Boolean).join("\n\n");
  if (text === "") return [];
  const data = { summary: summary ?? null, branch: branch ?? null };
  return [{
    id: crypto.randomUUID(),
    name: "result",
    parts: [textPart(text), { kind: "data", data }],
  }];
}
