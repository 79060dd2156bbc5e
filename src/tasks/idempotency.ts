import { z } from "zod";
import { AgentError } from "../core/mod.ts";
import { type Database, sql, type Statement } from "../store/mod.ts";
import type { TaskRequest } from "./request.ts";
import { FINAL_STATES } from "./task.ts";
import { stateIn } from "./task_lists.ts";

const UsedKey = z.object({
  task_id: z.string(),
  fingerprint: z.string(),
  gone: z.number().nullable(),
});

/** Ties the request's key, if it has one, to a task. It changes no row when the key is taken. */
export function useKey(
  { caller, idempotency }: TaskRequest,
  taskId: string,
): Statement | undefined {
  return idempotency && sql(
    `INSERT INTO idempotency_keys (owner, name, fingerprint, task_id) VALUES (?, ?, ?, ?)
     ON CONFLICT DO NOTHING`,
    ...[caller.owner, idempotency.key, idempotency.fingerprint, taskId],
  );
}

/**
 * The id of the task that this request has already started or continued. A key is free again once
 * its task ended at or before `goneBefore`, whether or not the sweep has come by.
 */
export async function findEarlierUse(
  db: Database,
  { caller, idempotency }: TaskRequest,
  goneBefore: number,
): Promise<string | undefined> {
  if (!idempotency) return undefined;
  const where = "WHERE owner = ? AND name = ?";
  const key = [caller.owner, idempotency.key];
  const [used] = await db.read(
    UsedKey,
    `SELECT task_id, fingerprint, (
       SELECT 1 FROM tasks WHERE id = task_id AND ${stateIn(FINAL_STATES)} AND updated_at <= ?
     ) AS gone FROM idempotency_keys ${where}`,
    goneBefore,
    ...key,
  );
  if (!used) return undefined;
  if (used.gone) {
    await db.write([
      sql(`DELETE FROM idempotency_keys ${where} AND task_id = ?`, ...key, used.task_id),
    ]);
    return undefined;
  }
  if (used.fingerprint === idempotency.fingerprint) return used.task_id;
  throw new AgentError(
    "invalid-params",
    `Invalid params: this Idempotency-Key was used with another body, for the task ${used.task_id}. ` +
      "Give each message a key of its own.",
  );
}
