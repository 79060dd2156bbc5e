import { z } from "zod";
import { newId } from "../../core/mod.ts";
import { type Database, sql, type Statement } from "../../store/mod.ts";
import { Webhook } from "./webhook.ts";

/** How far a webhook has come through its task's notifications. */
export interface Progress {
  /** How many were acknowledged or given up, or came before the webhook did. */
  delivered: number;
  /** Failed tries of the next one, and when it may be tried again. */
  failures: number;
  dueAt: number;
}

const Config = z.object({ config: z.string() })
  .transform(({ config }): unknown => JSON.parse(config)).pipe(Webhook);

const DueRow = z.object({
  task_id: z.string(),
  id: z.string(),
  owner: z.string(),
  origin: z.string(),
});
const CursorRow = z.object({
  config: z.string(),
  delivered: z.number(),
  failures: z.number(),
  task_bytes: z.number(),
  /** How many of the task's owner and the webhook's author have been revoked. */
  revoked: z.number(),
});

/** A webhook whose task has changed since the webhook last caught up with it. */
export type Due = z.infer<typeof DueRow>;
/** A due webhook as read. Writes name what was read, so they miss one that has been replaced. */
export type Cursor = Due & z.infer<typeof CursorRow>;

export function parseWebhook(cursor: Cursor): Webhook {
  return Config.parse(cursor);
}

/** Changes no row when the task is gone or has `limit` other webhooks. A replacement loses nothing. */
export function putWebhook(
  taskId: string,
  author: string,
  webhook: Webhook,
  delivered: number,
  limit: number,
): Statement {
  return sql(
    `INSERT INTO webhooks (task_id, owner, author, id, position, origin, config, delivered,
       pending, task_version, failures, due_at)
     SELECT id, owner, ?, ?, ?, ?, ?, ?, 1, -1, 0, 0 FROM tasks WHERE id = ?
       AND (SELECT COUNT(*) FROM webhooks WHERE task_id = tasks.id AND id <> ?) < ?
     ON CONFLICT (task_id, id) DO UPDATE SET origin = excluded.origin, config = excluded.config,
       delivered = CASE webhooks.pending WHEN 1 THEN webhooks.delivered ELSE excluded.delivered END,
       author = excluded.author, pending = 1, task_version = -1, failures = 0, due_at = 0`,
    author,
    webhook.id,
    newId(),
    new URL(webhook.url).origin,
    JSON.stringify(webhook),
    delivered,
    taskId,
    webhook.id,
    limit,
  );
}

export function deleteWebhook(taskId: string, id: string): Statement {
  return sql("DELETE FROM webhooks WHERE task_id = ? AND id = ?", taskId, id);
}

/** Oldest first. */
export function loadWebhooks(db: Database, taskId: string): Promise<Webhook[]> {
  return db.read(Config, "SELECT config FROM webhooks WHERE task_id = ? ORDER BY position", taskId);
}

const IS_DUE = `pending = 1 AND due_at <= ?
  AND task_version <> (SELECT version FROM tasks WHERE tasks.id = task_id)`;

/** Of one task, or of all. */
export function dueWebhooks(db: Database, now: number, taskId?: string): Promise<Due[]> {
  const select = `SELECT task_id, id, owner, origin FROM webhooks WHERE ${IS_DUE}`;
  return taskId === undefined
    ? db.read(DueRow, select, now)
    : db.read(DueRow, `${select} AND task_id = ?`, now, taskId);
}

/** Nothing when the webhook has been deleted, or is no longer due. */
export async function loadCursor(db: Database, now: number, due: Due): Promise<Cursor | undefined> {
  const [row] = await db.read(
    CursorRow,
    `SELECT config, delivered, failures, (SELECT COUNT(*) FROM credentials
       WHERE credentials.id IN (webhooks.owner, webhooks.author) AND revoked = 1) AS revoked,
       (SELECT input_bytes + output_bytes FROM tasks WHERE tasks.id = task_id) AS task_bytes
     FROM webhooks WHERE ${IS_DUE} AND task_id = ? AND id = ?`,
    now,
    due.task_id,
    due.id,
  );
  return row && { ...due, ...row };
}

export function saveProgress(cursor: Cursor, { delivered, failures, dueAt }: Progress): Statement {
  return update(cursor, sql("delivered = ?, failures = ?, due_at = ?", delivered, failures, dueAt));
}

/** Nothing is left to tell of the task at `taskVersion`. If it has ended, nothing ever will be. */
export function saveCaughtUp(cursor: Cursor, taskVersion: number, ended: boolean): Statement {
  return update(cursor, sql("task_version = ?, pending = ?", taskVersion, ended ? 0 : 1));
}

function update({ task_id, id, config, delivered }: Cursor, set: Statement): Statement {
  return sql(
    `UPDATE webhooks SET ${set.sql} WHERE task_id = ? AND id = ? AND config = ? AND delivered = ?`,
    ...set.values,
    task_id,
    id,
    config,
    delivered,
  );
}
