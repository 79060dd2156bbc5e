import { z } from "zod";
import { sql, type SqlValue, type Statement } from "../store/mod.ts";
import { forgetTurns } from "./conversations.ts";
import { EXPIRED, INTERRUPTED } from "./events.ts";
import { expiryCutoff, retentionCutoff, type TaskServices } from "./services.ts";
import type { StoredTasks } from "./stored_tasks.ts";
import { ACTIVE_STATES, FINAL_STATES, type Task } from "./task.ts";
import { stateIn } from "./task_lists.ts";

/** Rows to a commit. Requests are served between batches. */
const BATCH = 100;

const Id = z.object({ id: z.string() });
const Node = z.object({ node: z.string() });

export function waitedTooLong(services: TaskServices, { status }: Task): boolean {
  return status.state === "input-required" && status.at <= expiryCutoff(services);
}

/** Fails tasks that waited too long for input, and deletes old tasks and conversations. */
export async function sweep(services: TaskServices, stored: StoredTasks): Promise<void> {
  await forEachTask(
    services,
    sql("state = 'input-required' AND updated_at <= ?", expiryCutoff(services)),
    (id) => stored.end(id, "failed", EXPIRED, (task) => waitedTooLong(services, task)),
  );
  const deleteTasks = sql(
    `DELETE FROM tasks WHERE id IN (
       SELECT id FROM tasks WHERE ${stateIn(FINAL_STATES)} AND updated_at <= ?
         AND NOT EXISTS (SELECT 1 FROM webhooks WHERE task_id = tasks.id AND pending = 1)
       LIMIT ?
     )`,
    retentionCutoff(services),
    BATCH,
  );
  for (const batch of [deleteTasks, forgetTurns(services, BATCH)]) {
    while (!services.runtime.jobs.stopped && await services.db.write([batch]));
  }
}

/** Fails the tasks that were running on nodes which have since stopped. */
export async function failOrphans(services: TaskServices, stored: StoredTasks): Promise<void> {
  const active = stateIn(ACTIVE_STATES);
  const nodes = await services.db.read(
    Node,
    `SELECT DISTINCT node FROM tasks WHERE ${active} AND node <> ?`,
    services.cluster.nodeId,
  );
  for (const dead of await services.cluster.deadAmong(nodes.map(({ node }) => node))) {
    await forEachTask(
      services,
      sql(`${active} AND node = ?`, dead),
      (id) => stored.end(id, "failed", INTERRUPTED, (task) => task.node === dead),
    );
  }
}

/** The ids of the tasks that, by the store's account, are running on this node. */
export async function heldHere({ db, cluster }: TaskServices): Promise<Set<string>> {
  const select = `SELECT id FROM tasks WHERE ${stateIn(ACTIVE_STATES)} AND node = ?`;
  return new Set((await db.read(Id, select, cluster.nodeId)).map(({ id }) => id));
}

/** `act` must make the task stop meeting `condition`. */
async function forEachTask(
  { db }: TaskServices,
  condition: Statement,
  act: (id: string) => Promise<unknown>,
): Promise<void> {
  const values: SqlValue[] = [...condition.values, BATCH];
  for (;;) {
    const rows = await db.read(
      Id,
      `SELECT id FROM tasks WHERE ${condition.sql} LIMIT ?`,
      ...values,
    );
    await Promise.all(rows.map(({ id }) => act(id)));
    if (rows.length < BATCH) return;
  }
}
