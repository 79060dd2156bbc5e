import { Buffer } from "node:buffer";
import { z } from "zod";
import { type Message, MINUTE } from "../core/mod.ts";
import { sql, type Statement } from "../store/mod.ts";
import type { TaskServices } from "./services.ts";
import { StoredMessage } from "./stored_shapes.ts";
import type { Task } from "./task.ts";

const TurnSize = z.object({ at: z.number(), bytes: z.number() });
const Turn = z.object({ messages: z.string() })
  .transform(({ messages }): unknown => JSON.parse(messages))
  .pipe(z.array(StoredMessage));

function memoryMs({ config }: TaskServices): number {
  return Math.round(config.current.tasks.contextMinutes * MINUTE);
}

/** Keeps a completed task's exchange for later tasks in its context, which outlast the task. */
export function rememberTurn(
  { id, contextId, owner, status, history, artifacts }: Task,
): Statement {
  const parts = artifacts.flatMap((artifact) => artifact.parts);
  const text = parts.filter((part) => part.kind === "text");
  const answer: Message = { role: "assistant", parts: text.length > 0 ? text : parts };
  const messages = JSON.stringify(parts.length > 0 ? [...history, answer] : history);
  return sql(
    "INSERT INTO turns (at, task_id, context_id, owner, bytes, messages) VALUES (?, ?, ?, ?, ?, ?)",
    status.at,
    id,
    contextId,
    owner,
    Buffer.byteLength(messages),
    messages,
  );
}

/** The newest turns of a conversation, oldest first: at most what one request could carry. */
export async function earlierTurns(
  services: TaskServices,
  { contextId, owner }: Task,
): Promise<Message[]> {
  const { db, config: { current: { limits } }, runtime: { clock } } = services;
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
  const turns = `SELECT messages ${ofContext} AND at >= ? ORDER BY at, task_id`;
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
