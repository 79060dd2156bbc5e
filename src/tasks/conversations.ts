// A turn is a completed task's exchange, kept in `turns` because it outlasts the task. Most first
// turns are never followed, so one is read from its task, and copied only when that is deleted.
import { z } from "zod";
import { type Artifact, type Message, MINUTE, type Part } from "../core/mod.ts";
import { readSized, sql, type Statement } from "../store/mod.ts";
import type { TaskServices } from "./services.ts";
import { parseArtifacts, parseRounds } from "./stored_shapes.ts";
import { createdAt, type Task } from "./task.ts";
import { encodeRound, idIn, ROUNDS } from "./task_rows.ts";

// The expression keeps the planner off the index by state, with which it would read every task.
const FIRST_TURNS = `SELECT updated_at AS at, id AS task_id, context_id, owner,
  input_bytes + output_bytes AS bytes, 0 AS lasted_ms, artifacts, ${ROUNDS} AS input
  FROM tasks WHERE opens_conversation = 1 AND state || '' = 'completed'`;
const COLUMNS = "at, task_id, context_id, owner, bytes, lasted_ms, artifacts, input";

/** Takes the context's id and its owner, twice. */
function selectTurns(columns: string, condition = ""): string {
  const where = `WHERE context_id = ? AND owner = ? ${condition}`;
  return `SELECT ${columns} FROM turns ${where} UNION ALL
    SELECT ${columns} FROM (${FIRST_TURNS}) AS opening ${where}
    AND NOT EXISTS (SELECT 1 FROM turns WHERE at = opening.at AND task_id = opening.task_id)`;
}

/** Of the conversation of the turn `old`. Takes the time before which it is forgotten, twice. */
const HAS_GONE_QUIET = `at <= ? AND NOT EXISTS (
    SELECT 1 FROM turns recent
    WHERE recent.context_id = old.context_id AND recent.owner = old.owner AND recent.at > ?
  ) AND owner || ' ' || context_id NOT IN (
    SELECT owner || ' ' || context_id FROM tasks WHERE state IN ('working', 'input-required')
  )`;

const SELECT_SIZES = selectTurns("at, task_id, bytes, lasted_ms");
const SELECT_TURNS = selectTurns("at, task_id, artifacts, input", "AND at BETWEEN ? AND ?");

const Place = z.object({ at: z.number(), task_id: z.string() });
type Place = z.output<typeof Place>;
const TurnSize = z.compile(Place.extend({ bytes: z.number(), lasted_ms: z.number() }));
const TurnRow = Place.extend({ input: z.string(), artifacts: z.string() });
const Turn = TurnRow.transform((row) => (
  { at: row.at, task_id: row.task_id, messages: decodeTurn(row) }
));

function oldestFirst(a: Place, b: Place): number {
  return a.at - b.at || (a.task_id < b.task_id ? -1 : 1);
}

function memoryMs({ config }: TaskServices): number {
  return Math.round(config.current.tasks.contextMinutes * MINUTE);
}

/** A conversation keeps what one request could carry, which is more than a model's window. */
function conversationLimits({ config }: TaskServices): { bytes: number; turns: number } {
  const { bodyBytes, messages } = config.current.limits;
  return { bytes: bodyBytes, turns: Math.ceil(messages / 2) };
}

/** Adds a completed task to its conversation, and forgets the turns that no longer fit. */
export function rememberTurn(
  services: TaskServices,
  task: Task,
  signedAnswer?: Part[],
): Statement[] {
  const { id, contextId, owner, status: { at } } = task;
  const answer = signedAnswer ?? findAnswer(task.artifacts);
  const { json, bytes } = encodeRound({ history: withAnswer(task.history, answer) });
  const limits = conversationLimits(services);
  return [
    sql(
      `INSERT INTO turns (${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, '[]', CAST(? AS TEXT))
       ON CONFLICT DO NOTHING`,
      ...[at, id, contextId, owner, bytes, at - createdAt(task), json],
    ),
    // The first test is a cheap one, which nearly always spares the second.
    sql(
      `DELETE FROM turns WHERE (
         SELECT SUM(bytes) > ? OR COUNT(*) > ? FROM turns WHERE context_id = ? AND owner = ?
       ) AND (at, task_id) IN (
         SELECT at, task_id FROM (
           SELECT at, task_id, SUM(bytes) OVER newest AS bytes, ROW_NUMBER() OVER newest AS place
           FROM turns WHERE context_id = ? AND owner = ?
           WINDOW newest AS (ORDER BY at DESC, task_id DESC)
         ) AS kept WHERE bytes > ? OR place > ?
       )`,
      ...[limits.bytes, limits.turns, contextId, owner],
      ...[contextId, owner, limits.bytes, limits.turns],
    ),
  ];
}

/** For tasks that are about to be deleted. A turn that would be forgotten at once is not copied. */
export function rememberFirstTurns(services: TaskServices, taskIds: readonly string[]): Statement {
  const cutoff = services.runtime.clock.now() - memoryMs(services);
  return sql(
    `INSERT INTO turns (${COLUMNS}) SELECT * FROM (${FIRST_TURNS} AND ${idIn(taskIds)}) AS old
     WHERE NOT (${HAS_GONE_QUIET}) ON CONFLICT DO NOTHING`,
    ...[...taskIds, cutoff, cutoff],
  );
}

/** The newest turns of the task's conversation, oldest first. `makeRoom` is told their size. */
export async function loadEarlierTurns(
  services: TaskServices,
  task: Task,
  makeRoom: (bytes: number) => Promise<void>,
): Promise<Message[]> {
  const { db } = services;
  const context = [task.contextId, task.owner];
  const limits = conversationLimits(services);
  const sizes = await db.read(TurnSize, SELECT_SIZES, ...context, ...context);
  const kept: z.output<typeof TurnSize>[] = [];
  let room = limits.bytes;
  let nextBegan = createdAt(task);
  for (const turn of sizes.sort(oldestFirst).slice(-limits.turns).reverse()) {
    if (nextBegan - turn.at >= memoryMs(services) || (room -= turn.bytes) < 0) break;
    kept.unshift(turn);
    nextBegan = turn.at - turn.lasted_ms;
  }
  const [oldest, newest] = [kept[0], kept.at(-1)];
  if (!oldest || !newest) return [];
  const size = kept.reduce((sum, { bytes }) => sum + bytes, 0);
  await makeRoom(size);
  const range = [...context, oldest.at, newest.at];
  const turns = await readSized(db, Turn, sql(SELECT_TURNS, ...range, ...range), size);
  return turns.sort(oldestFirst).slice(-kept.length).flatMap(({ messages }) => messages);
}

/** A first turn has its answer among its task's artifacts, and a later one in its history. */
function decodeTurn({ input, artifacts }: z.output<typeof TurnRow>): Message[] {
  const rounds = parseRounds(input);
  const history = rounds.flatMap((round) => round.history);
  const signed = rounds.at(-1)?.signedAnswer;
  if (!signed && artifacts === "[]") return history;
  return withAnswer(history, signed ?? findAnswer(parseArtifacts(artifacts)));
}

function findAnswer(artifacts: readonly Artifact[]): Part[] {
  const parts = artifacts.flatMap(({ parts }) => parts).filter(({ kind }) => kind !== "reasoning");
  const text = parts.filter(({ kind }) => kind === "text");
  return text.length > 0 ? text : parts;
}

function withAnswer(history: readonly Message[], parts: Part[]): Message[] {
  return parts.length === 0 ? [...history] : [...history, { role: "assistant", parts }];
}

/** Deletes up to `count` turns of conversations that have gone quiet and have no task open. */
export function forgetTurns(services: TaskServices, count: number): Statement {
  const cutoff = services.runtime.clock.now() - memoryMs(services);
  return sql(
    `DELETE FROM turns WHERE (at, task_id) IN (
       SELECT at, task_id FROM turns old WHERE ${HAS_GONE_QUIET} ORDER BY at LIMIT ?
     )`,
    cutoff,
    cutoff,
    count,
  );
}
