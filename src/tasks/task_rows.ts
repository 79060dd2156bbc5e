import { Buffer } from "node:buffer";
import { z } from "zod";
import { type Change, type Database, sql, type SqlValue, type Statement } from "../store/mod.ts";
import { ArtifactsColumn, InputColumn, ProgressColumn } from "./stored_shapes.ts";
import type { Task } from "./task.ts";

/** A task as read, with the version that a change to it must name. */
export interface StoredTask {
  task: Task;
  version: number;
}

/** SQLite writes a whole row again at each change, so a longer input gets a row of its own. */
const LONGEST_INLINE_BYTES = 2_048;

/** A task's input, wherever it is kept, in a query on `tasks`. */
export const INPUT =
  "COALESCE(NULLIF(input, ''), (SELECT body FROM long_inputs WHERE task_id = tasks.id))";

const TaskRow = z.object({
  id: z.string(),
  context_id: z.string(),
  owner: z.string(),
  skill: z.string(),
  node: z.string().nullable(),
  version: z.number(),
  input: InputColumn,
  progress: ProgressColumn,
  artifacts: ArtifactsColumn,
}).transform(({ context_id: contextId, version, input, progress, ...columns }): StoredTask => {
  const status = progress.events.at(-1) ?? progress.events[0];
  const task = {
    ...columns,
    ...progress,
    contextId,
    status,
    history: input.history,
    input: input.input,
  };
  return { task, version };
});

const Outline = z.object({ id: z.string(), owner: z.string(), bytes: z.number() });
type Outline = z.output<typeof Outline>;

/** A condition with one `?` for each id. */
export function idIn(ids: readonly string[]): string {
  return `id IN (${ids.map(() => "?").join()})`;
}

/** In no particular order. */
export async function loadTasks(db: Database, ids: readonly string[]): Promise<StoredTask[]> {
  if (ids.length === 0) return [];
  return await db.read(
    TaskRow,
    `SELECT id, context_id, owner, skill, node, version, ${INPUT} AS input, progress, artifacts
     FROM tasks WHERE ${idIn(ids)}`,
    ...ids,
  );
}

export async function loadTask(db: Database, id: string): Promise<StoredTask | undefined> {
  return (await loadTasks(db, [id]))[0];
}

/** What it takes to decide on loading a task. */
export async function peekAtTask(db: Database, id: string): Promise<Outline | undefined> {
  const select = "SELECT id, owner, input_bytes + output_bytes AS bytes FROM tasks WHERE id = ?";
  return (await db.read(Outline, select, id))[0];
}

function inputColumns({ history, input }: Task): [string, number] {
  const json = JSON.stringify({ history, input });
  return [json, Buffer.byteLength(json)];
}

function progressColumns({ status, node, events, artifacts, metadata }: Task): SqlValue[] {
  const [progress, output] = [JSON.stringify({ events, metadata }), JSON.stringify(artifacts)];
  const bytes = Buffer.byteLength(progress) + Buffer.byteLength(output);
  return [status.state, node, status.at, progress, output, bytes];
}

const INSERT = `INSERT INTO tasks (id, context_id, owner, skill, opens_conversation, version,
  input, input_bytes, state, node, updated_at, progress, artifacts, output_bytes)
  VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_LONG_INPUT = "INSERT INTO long_inputs (task_id, body) VALUES (?, ?)";
const UPDATE = `UPDATE tasks SET version = version + 1,
  state = ?, node = ?, updated_at = ?, progress = ?, artifacts = ?, output_bytes = ?`;
const UPDATE_IF_HELD = `${UPDATE} WHERE id = ? AND node = ?`;
const REPLACE = `${UPDATE}, input = ?, input_bytes = ?, owner = ?, context_id = ?
  WHERE id = ? AND version = ?`;

export function insertTask(task: Task, opensConversation = false): Change {
  const { id, contextId, owner, skill } = task;
  const [input, bytes] = inputColumns(task);
  const inline = bytes <= LONGEST_INLINE_BYTES;
  const fixed = [id, contextId, owner, skill, Number(opensConversation)];
  const insert = sql(INSERT, ...fixed, inline ? input : "", bytes, ...progressColumns(task));
  return inline ? [insert] : [insert, sql(INSERT_LONG_INPUT, id, input)];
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
