import { Buffer } from "node:buffer";
import { z } from "zod";
import { encodeJson, type Message, type Metadata, weighJson } from "../core/mod.ts";
import {
  type Change,
  type Database,
  readSized,
  sql,
  type SqlValue,
  type Statement,
} from "../store/mod.ts";
import {
  parseArtifacts,
  parseProgress,
  parseRounds,
  type Round,
  type StoredEvent,
} from "./stored_shapes.ts";
import { type Task, type TaskEvent, waitsForTools } from "./task.ts";

/** A task as read, with the version that a change to it must name. */
export interface StoredTask {
  task: Task;
  version: number;
  /** The size of its messages and its caller's metadata. */
  inputBytes: number;
}

/** SQLite writes a whole row again at each change, so a longer input gets a row of its own. */
const LONGEST_INLINE_BYTES = 2_048;

const FIRST_ROUND =
  "COALESCE(NULLIF(input, ''), (SELECT body FROM long_inputs WHERE task_id = tasks.id))";

/** All of a task's rounds, wherever they are kept, in a query on `tasks`. */
export const ROUNDS = `${FIRST_ROUND} ||
   COALESCE(',' || (
     SELECT string_agg(body, ',') FROM (
       SELECT body FROM task_rounds WHERE task_id = tasks.id ORDER BY position
     ) AS in_order
   ), '')`;

/** What a run changes. */
const ProgressRow = z.object({
  node: z.string().nullable(),
  version: z.number(),
  progress: z.string().transform(parseProgress),
  artifacts: z.string().transform(parseArtifacts),
});

const RoundRow = z.object({
  id: z.string(),
  kind: z.literal("round"),
  position: z.number(),
  rounds: z.string().transform(parseRounds),
});
type RoundRow = z.output<typeof RoundRow>;

const TaskRow = ProgressRow.extend({
  id: z.string(),
  kind: z.literal("task"),
  context_id: z.string(),
  owner: z.string(),
  skill: z.string(),
  input_bytes: z.number(),
  rounds: z.string().transform(parseRounds),
});

const TaskOrRoundRow = z.discriminatedUnion("kind", [TaskRow, RoundRow]);

function decodeTask(row: z.output<typeof TaskRow>, later: RoundRow[] = []): StoredTask {
  const { id, context_id: contextId, owner, skill, node, artifacts } = row;
  const rounds = [row, ...later.sort((a, b) => a.position - b.position)].flatMap((r) => r.rounds);
  const history = rounds.flatMap((round) => round.history);
  const input = rounds.reduce<Metadata | undefined>(
    (merged, round) => round.input ? { ...merged, ...round.input } : merged,
    undefined,
  );
  const progress = decodeProgress(row.progress, history);
  const task = { id, contextId, owner, skill, node, artifacts, history, input, ...progress };
  return { task, version: row.version, inputBytes: row.input_bytes };
}

function decodeProgress(
  { events: stored, metadata, spending }: z.output<typeof ProgressRow>["progress"],
  history: readonly Message[],
): Pick<Task, "events" | "status" | "metadata" | "spending"> {
  const events = stored.map((event) => decodeEvent(event, history));
  return { events, status: events.at(-1) ?? decodeEvent(stored[0], history), metadata, spending };
}

function decodeEvent({ at, state, message }: StoredEvent, history: readonly Message[]): TaskEvent {
  if (message === undefined) return { at, state };
  return { at, state, message: typeof message === "number" ? history[message] : message };
}

/** A question that has been answered is in the history, and is not written again at each change. */
function encodeEvents({ events, history }: Task): readonly StoredEvent[] {
  if (!events.some(({ message }) => message)) return events;
  const places = new Map(history.map((message, place) => [message, place]));
  return events.map((event) => (
    { ...event, message: event.message && (places.get(event.message) ?? event.message) }
  ));
}

const Outline = z.object({
  id: z.string(),
  owner: z.string(),
  version: z.number(),
  bytes: z.number(),
});
type Outline = z.output<typeof Outline>;

/** A condition with one `?` for each id. */
export function idIn(ids: readonly string[]): string {
  return `id IN (${ids.map(() => "?").join()})`;
}

/** In no particular order. `bytes` is their size, where it is known. */
export async function loadTasks(
  db: Database,
  ids: readonly string[],
  bytes = 0,
): Promise<StoredTask[]> {
  if (ids.length === 0) return [];
  // A row for each round takes half the time of one long text, and one query sees one moment.
  const select = `SELECT 'task' AS kind, id, 0 AS position, ${FIRST_ROUND} AS rounds,
      context_id, owner, skill, node, version, input_bytes, progress, artifacts
    FROM tasks WHERE ${idIn(ids)} UNION ALL
    SELECT 'round', task_id, position, body, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
    FROM task_rounds WHERE task_${idIn(ids)}`;
  const rows = await readSized(db, TaskOrRoundRow, sql(select, ...ids, ...ids), bytes);
  const later = Map.groupBy(rows.filter((row) => row.kind === "round"), ({ id }) => id);
  return rows.filter((row) => row.kind === "task").map((row) => decodeTask(row, later.get(row.id)));
}

export async function loadTask(
  db: Database,
  id: string,
  bytes = 0,
): Promise<StoredTask | undefined> {
  return (await loadTasks(db, [id], bytes))[0];
}

/** The task as it is now. Of one that was running, the messages are read only if there are more. */
export async function reloadTask(db: Database, seen: StoredTask): Promise<StoredTask | undefined> {
  const { task, inputBytes } = seen;
  const select =
    "SELECT node, version, progress, artifacts FROM tasks WHERE id = ? AND input_bytes = ?";
  const [row] = task.node === null ? [] : await db.read(ProgressRow, select, task.id, inputBytes);
  if (!row) return await loadTask(db, task.id, inputBytes);
  const { version, progress, ...columns } = row;
  const changed = { ...task, ...columns, ...decodeProgress(progress, task.history) };
  return { task: changed, version, inputBytes };
}

/** What it takes to decide on loading a task. */
export async function peekAtTask(db: Database, id: string): Promise<Outline | undefined> {
  const select =
    "SELECT id, owner, version, input_bytes + output_bytes AS bytes FROM tasks WHERE id = ?";
  return (await db.read(Outline, select, id))[0];
}

export async function findUnfinished(db: Database, owner: string): Promise<string[]> {
  const select = `SELECT id FROM tasks
    WHERE state IN ('submitted', 'working', 'input-required') AND owner = ?`;
  return (await db.read(Outline.pick({ id: true }), select, owner)).map(({ id }) => id);
}

export interface EncodedRound {
  json: string | Uint8Array;
  bytes: number;
}

export function encodeRound(round: Round): EncodedRound {
  const json = encodeJson(round);
  return { json, bytes: weighJson(round, Buffer.byteLength(json)) };
}

export function encodeWhole({ history, input }: Task): EncodedRound {
  return encodeRound({ history: [...history], input });
}

function encodeProgress(task: Task): SqlValue[] {
  const { status, node, artifacts, metadata, spending } = task;
  const progress = JSON.stringify({ events: encodeEvents(task), metadata, spending });
  const output = JSON.stringify(artifacts);
  const bytes = Buffer.byteLength(progress) + Buffer.byteLength(output);
  return [status.state, Number(waitsForTools(status)), node, status.at, progress, output, bytes];
}

const INSERT = `INSERT INTO tasks (id, context_id, owner, skill, opens_conversation, version, input,
  input_bytes, state, waits_for_tools, node, updated_at, progress, artifacts, output_bytes)
  VALUES (?, ?, ?, ?, ?, 0, CAST(? AS TEXT), ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_LONG_INPUT = "INSERT INTO long_inputs (task_id, body) VALUES (?, CAST(? AS TEXT))";
const INSERT_ROUND =
  "INSERT INTO task_rounds (task_id, position, body) VALUES (?, ?, CAST(? AS TEXT))";
const UPDATE = `UPDATE tasks SET version = version + 1, state = ?, waits_for_tools = ?, node = ?,
  updated_at = ?, progress = ?, artifacts = ?, output_bytes = ?`;
const UPDATE_IF_HELD = `${UPDATE} WHERE id = ? AND node = ?`;
const UPDATE_IF_UNCHANGED = `${UPDATE} WHERE id = ? AND version = ?`;

export function insertTask(
  task: Task,
  opensConversation = false,
  { json, bytes }: EncodedRound = encodeWhole(task),
): Change {
  const { id, contextId, owner, skill } = task;
  const inline = json.length <= LONGEST_INLINE_BYTES;
  const fixed = [id, contextId, owner, skill, Number(opensConversation)];
  const insert = sql(INSERT, ...fixed, inline ? json : "", bytes, ...encodeProgress(task));
  return inline ? [insert] : [insert, sql(INSERT_LONG_INPUT, id, json)];
}

/** Stores a running task's progress, unless it has been taken from `nodeId` meanwhile. */
export function saveProgress(task: Task, nodeId: string): Statement {
  return sql(UPDATE_IF_HELD, ...encodeProgress(task), task.id, nodeId);
}

/** Stores a task's progress, unless it has changed since it was read at `version`. */
export function updateTask(task: Task, version: number): Statement {
  return sql(UPDATE_IF_UNCHANGED, ...encodeProgress(task), task.id, version);
}

/** Goes with the change that gave `task` its newest event. */
export function appendRound({ id, events }: Task, { json, bytes }: EncodedRound): Statement[] {
  return [
    sql(INSERT_ROUND, id, events.length, json),
    sql("UPDATE tasks SET input_bytes = input_bytes + ? WHERE id = ?", bytes, id),
  ];
}

/** Stores whose the task is, and all that they sent, in place of what was there. */
export function replaceInput(task: Task): Statement[] {
  const { id, owner, contextId } = task;
  const { json, bytes } = encodeWhole(task);
  const update =
    "UPDATE tasks SET input = CAST(? AS TEXT), input_bytes = ?, owner = ?, context_id = ? WHERE id = ?";
  return [
    sql(update, json, bytes, owner, contextId, id),
    sql("DELETE FROM task_rounds WHERE task_id = ?", id),
  ];
}
