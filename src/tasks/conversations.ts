// A turn is a completed task's exchange, kept in `turns` because it outlasts the task. Most first
// turns are never followed, so one is copied there only when it is, or when its task is deleted.
import { z } from "zod";
import { type Message, MINUTE } from "../core/mod.ts";
import { sql, type Statement } from "../store/mod.ts";
import type { TaskServices } from "./services.ts";
import { ArtifactsColumn, InputColumn } from "./stored_shapes.ts";
import type { Task } from "./task.ts";
import { idIn, INPUT } from "./task_rows.ts";

/** Where a UUID has its version: 7 in a task's id, and 8 in the id of the context it opens. */
const VERSION_AT = 14;

// The expression keeps the planner off the index by state, with which it would read every task.
const COPY = `INSERT INTO turns (at, task_id, context_id, owner, bytes, artifacts, input)
  SELECT updated_at, id, context_id, owner, input_bytes + output_bytes, artifacts, ${INPUT}
  FROM tasks WHERE state || '' = 'completed'`;
const COPY_ONE = `${COPY} AND id = ? ON CONFLICT DO NOTHING`;

const TurnSize = z.object({ at: z.number(), bytes: z.number() });
const Turn = z.object({ input: InputColumn, artifacts: ArtifactsColumn })
  .transform(({ input: { history }, artifacts }): Message[] => {
    const parts = artifacts.flatMap((artifact) => artifact.parts);
    const text = parts.filter((part) => part.kind === "text");
    if (parts.length === 0) return history;
    return [...history, { role: "assistant", parts: text.length > 0 ? text : parts }];
  });

function withVersion(uuid: string, version: string): string {
  return uuid.slice(0, VERSION_AT) + version + uuid.slice(VERSION_AT + 1);
}

/** The id for a new context, from which its first task can be found. */
export function contextOpenedBy(taskId: string): string {
  return withVersion(taskId, "8");
}

function memoryMs({ config }: TaskServices): number {
  return Math.round(config.current.tasks.contextMinutes * MINUTE);
}

export function rememberTurn(taskId: string): Statement {
  return sql(COPY_ONE, taskId);
}

/** For tasks that are about to be deleted. */
export function rememberFirstTurns(taskIds: readonly string[]): Statement {
  const which = idIn(taskIds);
  return sql(`${COPY} AND opens_conversation = 1 AND ${which} ON CONFLICT DO NOTHING`, ...taskIds);
}

/** The newest turns of a conversation, oldest first: at most what one request could carry. */
export async function earlierTurns(
  services: TaskServices,
  { contextId, owner }: Task,
): Promise<Message[]> {
  const { db, config: { current: { limits } }, runtime: { clock } } = services;
  if (contextId[VERSION_AT] === "8") await db.write([rememberTurn(withVersion(contextId, "7"))]);
  const ofContext = "FROM turns WHERE context_id = ? AND owner = ?";
  const sizes = await db.read(
    TurnSize,
    `SELECT at, bytes ${ofContext} ORDER BY at DESC LIMIT ?`,
    contextId,
    owner,
    Math.ceil(limits.messages / 2),
  );
  let since: number | undefined;
  let room = limits.bodyBytes;
  for (const { at, bytes } of sizes) {
    const forgotten = (since ?? clock.now()) - at >= memoryMs(services);
    if (forgotten || (room -= bytes) < 0) break;
    since = at;
  }
  if (since === undefined) return [];
  const turns = `SELECT input, artifacts ${ofContext} AND at >= ? ORDER BY at, task_id`;
  return (await db.read(Turn, turns, contextId, owner, since)).flat();
}

/** Deletes up to `count` turns of conversations that have gone quiet. */
export function forgetTurns(services: TaskServices, count: number): Statement {
  const cutoff = services.runtime.clock.now() - memoryMs(services);
  return sql(
    `DELETE FROM turns WHERE (at, task_id) IN (
       SELECT at, task_id FROM turns old WHERE at <= ? AND NOT EXISTS (
         SELECT 1 FROM turns recent
         WHERE recent.context_id = old.context_id AND recent.owner = old.owner AND recent.at > ?
       ) ORDER BY at LIMIT ?
     )`,
    cutoff,
    cutoff,
    count,
  );
}
