import { Buffer } from "node:buffer";
import { z } from "zod";
import { type Database, sql, type Statement } from "../store/mod.ts";
import { StoredInput, StoredOutput } from "./stored_shapes.ts";
import type { Task } from "./task.ts";

/** A task as read, with the version that a change to it must name. */
export interface StoredTask {
  task: Task;
  version: number;
}

const TaskRow = z.object({
  id: z.string(),
  context_id: z.string(),
  owner: z.string(),
  skill: z.string(),
  node: z.string().nullable(),
  version: z.number(),
  input: z.string(),
  output: z.string(),
}).transform(({ id, context_id: contextId, owner, skill, node, version, ...json }): StoredTask => {
  const { history, input } = StoredInput.parse(JSON.parse(json.input));
  const output = StoredOutput.parse(JSON.parse(json.output));
  const status = output.events.at(-1) ?? output.events[0];
  return {
    task: { id, contextId, owner, skill, node, status, history, input, ...output },
    version,
  };
});

/** In no particular order. */
export async function loadTasks(db: Database, ids: readonly string[]): Promise<StoredTask[]> {
  if (ids.length === 0) return [];
  return await db.read(
    TaskRow,
    `SELECT id, context_id, owner, skill, node, version, input, output FROM tasks
     WHERE id IN (${ids.map(() => "?").join()})`,
    ...ids,
  );
}

export async function loadTask(db: Database, id: string): Promise<StoredTask | undefined> {
  // PostgreSQL refuses a NUL in text, and no id has one.
  return id.includes("\0") ? undefined : (await loadTasks(db, [id]))[0];
}

function inputColumns({ history, input }: Task): [string, number] {
  const json = JSON.stringify({ history, input });
  return [json, Buffer.byteLength(json)];
}

function progressColumns(task: Task): [string, string | null, number, string, number] {
  const { status, node, events, artifacts, metadata } = task;
  const json = JSON.stringify({ events, artifacts, metadata });
  return [status.state, node, status.at, json, Buffer.byteLength(json)];
}

const INSERT = `INSERT INTO tasks (id, context_id, owner, skill, version, input, input_bytes,
  state, node, updated_at, output, output_bytes) VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?)`;
const UPDATE = `UPDATE tasks SET version = version + 1,
  state = ?, node = ?, updated_at = ?, output = ?, output_bytes = ?`;
const UPDATE_IF_HELD = `${UPDATE} WHERE id = ? AND node = ?`;
const REPLACE = `${UPDATE}, input = ?, input_bytes = ?, owner = ?, context_id = ?
  WHERE id = ? AND version = ?`;

export function insertTask(task: Task): Statement {
  const { id, contextId, owner, skill } = task;
  return sql(INSERT, id, contextId, owner, skill, ...inputColumns(task), ...progressColumns(task));
}

/** Stores a running task's progress, unless it has been taken from `nodeId` meanwhile. */
export function saveProgress(task: Task, nodeId: string): Statement {
  return sql(UPDATE_IF_HELD, ...progressColumns(task), task.id, nodeId);
}

/** Stores all of a task, unless it has changed since it was read at `version`. */
export function replaceTask(task: Task, version: number): Statement {
  const { id, owner, contextId } = task;
  return sql(
    REPLACE,
    ...progressColumns(task),
    ...inputColumns(task),
    owner,
    contextId,
    id,
    version,
  );
}
