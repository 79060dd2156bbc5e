import { z } from "zod";
import { LARGE_WORK_BYTES, SECOND, yieldAfterWork, yieldToRequests } from "../core/mod.ts";
import { reportCost } from "../skills/mod.ts";
import { sql, type Statement } from "../store/mod.ts";
import { forgetTurns, rememberFirstTurns } from "./conversations.ts";
import { CROWDED_OUT, EXPIRED, INTERRUPTED, taskEvent, TOOLS_EXPIRED } from "./events.ts";
import type { RunServices } from "./run.ts";
import {
  expiresAt,
  expiryCutoff,
  retentionCutoff,
  type TaskServices,
  toolWaitMs,
} from "./services.ts";
import type { StoredTasks } from "./stored_tasks.ts";
import { ACTIVE_STATES, advance, FINAL_STATES, type Task, waitsForTools } from "./task.ts";
import { stateIn } from "./task_lists.ts";
import { idIn } from "./task_rows.ts";

/** Rows to a commit. Requests are served between batches. */
const BATCH = 100;
/** A batch is read or copied in one go, so it ends early at this size. */
const BATCH_BYTES = 4 * LARGE_WORK_BYTES;

/** Keeps a sweep to about a fifth of the processor and of the disk. */
const LEISURELY_PAUSE_MS = 15;

type Pause = () => Promise<void>;

const Id = z.object({ id: z.string() });
const Sized = Id.extend({ size: z.number() });
const Node = z.object({ node: z.string() });

export function waitedTooLong(services: TaskServices, task: Task): boolean {
  return task.status.state === "input-required" &&
    expiresAt(services, task) <= services.runtime.clock.now();
}

/** Fails the task if it is still waiting, and has done so for too long. */
export function expire(services: TaskServices, stored: StoredTasks, id: string): Promise<unknown> {
  return stored.revise(id, (task) => {
    if (!waitedTooLong(services, task)) return undefined;
    const reason = waitsForTools(task.status) ? TOOLS_EXPIRED : EXPIRED;
    return advance(task, taskEvent(services.runtime.clock.now(), "failed", reason));
  });
}

/** Fails tasks that waited too long for input, and deletes old tasks and conversations. */
export async function sweep(services: TaskServices, stored: StoredTasks): Promise<void> {
  const { db, runtime: { clock, jobs } } = services;
  const pause = leisurelyAtFirst(services);
  // First, since it needs no room on the disk.
  const forget = forgetTurns(services, BATCH);
  while (!jobs.stopped && await db.write([forget])) await pause();

  const waiting = sql(
    "state = 'input-required' AND updated_at <= ? AND (waits_for_tools = 0 OR updated_at <= ?)",
    expiryCutoff(services),
    clock.now() - toolWaitMs(services),
  );
  const expireAll = (ids: string[]): Promise<unknown> =>
    Promise.all(ids.map((id) => expire(services, stored, id)));
  await inBatches(services, waiting, expireAll, pause);
  await failSurplusWaiting(services, stored, pause);

  const old = sql(
    `${stateIn(FINAL_STATES)} AND updated_at <= ?
     AND NOT EXISTS (SELECT 1 FROM webhooks WHERE task_id = tasks.id AND pending = 1)`,
    retentionCutoff(services),
  );
  await inBatches(services, old, (ids) => deleteTasks(services, ids), pause);
}

/** A task may wait a day for its tools, so those that a caller abandons would fill the store. */
async function failSurplusWaiting(
  services: TaskServices,
  stored: StoredTasks,
  pause: Pause,
): Promise<void> {
  const { db, config, runtime: { clock, jobs } } = services;
  const { perCaller, bytesPerCaller } = config.current.limits.waitingTasks;
  const cutoff = expiryCutoff(services);
  const surplus = await db.read(
    Sized,
    `SELECT id, size FROM (
       SELECT id, input_bytes + output_bytes AS size, ROW_NUMBER() OVER newest AS place,
         SUM(input_bytes + output_bytes) OVER newest AS bytes
       FROM tasks WHERE state = 'input-required' AND updated_at <= ?
       WINDOW newest AS (PARTITION BY owner ORDER BY updated_at DESC, id DESC)
     ) AS waiting WHERE place > ? OR bytes > CAST(? AS BIGINT)`,
    ...[cutoff, perCaller, bytesPerCaller],
  );
  const fail = (task: Task): Task | undefined =>
    waitsForTools(task.status) && task.status.at <= cutoff
      ? advance(task, taskEvent(clock.now(), "failed", CROWDED_OUT))
      : undefined;
  for (const [place, { id, size }] of surplus.entries()) {
    if (jobs.stopped) return;
    await stored.revise(id, fail);
    await (place % BATCH === 0 ? pause() : yieldAfterWork(size));
  }
}

async function deleteTasks(services: TaskServices, ids: string[]): Promise<void> {
  try {
    await services.db.write([rememberFirstTurns(services, ids)]);
  } catch (error) {
    if (ids.length === 1) throw error;
    // On a full disk, each task that goes makes room for the next one's turn.
    for (const id of ids) await deleteTasks(services, [id]);
    return;
  }
  await services.db.write([sql(`DELETE FROM tasks WHERE ${idIn(ids)}`, ...ids)]);
}

/** A sweep that has used half the time until the next one hurries, so as not to fall behind. */
function leisurelyAtFirst({ config, runtime: { clock } }: TaskServices): Pause {
  const hurryAt = clock.now() + config.current.tasks.sweepSeconds * SECOND / 2;
  return () => clock.now() < hurryAt ? yieldToRequests(LEISURELY_PAUSE_MS) : yieldToRequests();
}

/** Fails the tasks that were running on nodes which have since stopped, with what they cost. */
export async function failOrphans(services: RunServices, stored: StoredTasks): Promise<void> {
  const active = stateIn(ACTIVE_STATES);
  const nodes = await services.db.read(
    Node,
    `SELECT DISTINCT node FROM tasks WHERE ${active} AND node <> ?`,
    services.cluster.nodeId,
  );
  for (const dead of await services.cluster.deadAmong(nodes.map(({ node }) => node))) {
    const interrupt = async (id: string): Promise<unknown> => {
      const spent = await services.accounting.reports.taskCost(id);
      const event = taskEvent(services.runtime.clock.now(), "failed", INTERRUPTED);
      return stored.revise(id, (task) => {
        if (task.node !== dead) return undefined;
        const cost = spent && { cost_envelope: reportCost(spent, null) };
        return { ...advance(task, event), metadata: { ...task.metadata, ...cost } };
      });
    };
    const orphaned = sql(`${active} AND node = ?`, dead);
    await inBatches(services, orphaned, (ids) => Promise.all(ids.map(interrupt)));
  }
}

/** The ids of the tasks that, by the store's account, are running on this node. */
export async function heldHere({ db, cluster }: TaskServices): Promise<Set<string>> {
  const select = `SELECT id FROM tasks WHERE ${stateIn(ACTIVE_STATES)} AND node = ?`;
  return new Set((await db.read(Id, select, cluster.nodeId)).map(({ id }) => id));
}

/** `act` must make the tasks stop meeting `condition`. */
async function inBatches(
  { db, runtime: { jobs } }: TaskServices,
  condition: Statement,
  act: (ids: string[]) => Promise<unknown>,
  pause: Pause = yieldToRequests,
): Promise<void> {
  const select = `SELECT id, input_bytes + output_bytes AS size FROM tasks
    WHERE ${condition.sql} LIMIT ${BATCH}`;
  while (!jobs.stopped) {
    const rows = await db.read(Sized, select, ...condition.values);
    const ids: string[] = [];
    let bytes = 0;
    for (const { id, size } of rows) {
      ids.push(id);
      if ((bytes += size) >= BATCH_BYTES) break;
    }
    if (ids.length > 0) await act(ids);
    if (rows.length < BATCH && ids.length === rows.length) return;
    await (bytes > 2 * BATCH_BYTES ? yieldAfterWork(bytes) : pause());
  }
}
