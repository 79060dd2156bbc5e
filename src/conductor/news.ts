import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { HubEventData, type HubManifest, type HubTask } from "../../schemas/conductor_hub.ts";
import { type Artifact, type Metadata, type Part, textPart } from "../core/mod.ts";
import { advance, isFinal, type Task, taskEvent, type TaskState } from "../tasks/mod.ts";
import { decode } from "./hub.ts";

/** What the hub says of one job, in our terms. */
export interface News {
  state: TaskState;
  /** Kept in the task's `metadata.conductor`. */
  details: Readonly<Record<string, string | boolean | undefined>>;
  /** What the job made, which becomes artifacts. */
  work?: { patch: string | undefined; tests: unknown };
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

export function readHubId(task: Task): string {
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
  const news = { state, details: { mode, from, runner, ...asking(name) } };
  return { hubId, news: withManifest(news, manifest) };
}

export function readStatus({ status, mode, assigned_runner: runner, manifest }: HubTask): News {
  const event = `task.${status}`;
  // The hub's names for a job that is under way are not known, but such a job has a runner.
  const state = STATE_OF_EVENT.get(event) ?? (runner ? "working" : "submitted");
  return withManifest({ state, details: { mode, runner, ...asking(event) } }, manifest);
}

export function withManifest(news: News, manifest: HubManifest): News {
  const { tests, result, ...said } = manifest ?? {};
  const given = Object.entries({ ...said, patch_truncated: result?.patch_truncated || undefined })
    .filter(([, value]) => value !== undefined);
  return {
    state: news.state,
    details: { ...news.details, ...Object.fromEntries(given) },
    work: { patch: result?.patch ?? news.work?.patch, tests: tests ?? news.work?.tests },
  };
}

function asking(event: string | undefined): News["details"] {
  return event === "task.input_required" ? { input_required: true } : {};
}

/** The task after `news`, or nothing when the news is old or comes after the end. */
export function applyNews(
  task: Task,
  { state, details, work }: News,
  now: number,
): Task | undefined {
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
  const artifacts = isFinal(state) ? buildArtifacts(details, work) : [];
  return advance({ ...informed, artifacts }, taskEvent(now, state, reason));
}

function buildArtifacts(details: News["details"], work: News["work"]): Artifact[] {
  const { summary, branch, patch_truncated: truncated } = details;
  const text = [
    summary,
    branch && `Branch: ${branch}`,
    truncated && "The patch was too large for the hub to keep whole.",
  ].filter(Boolean).join("\n\n");
  const data = { summary: summary ?? null, branch: branch ?? null };
  const contents: Record<string, Part[]> = {
    result: text ? [textPart(text), { kind: "data", data }] : [],
    patch: work?.patch ? [{ ...textPart(work.patch), mediaType: "text/x-diff" }] : [],
    tests: work?.tests === undefined ? [] : [{ kind: "data", data: wrapInObject(work.tests) }],
  };
  return Object.entries(contents).filter(([, parts]) => parts.length > 0)
    .map(([name, parts]) => ({ id: crypto.randomUUID(), name, parts }));
}

/** In A2A 0.3, a data part holds an object. */
function wrapInObject(tests: unknown): unknown {
  return typeof tests === "object" && !Array.isArray(tests) ? tests : { tests };
}
