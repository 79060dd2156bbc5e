import type { Config } from "../config/mod.ts";
import { type Live, MINUTE, type Runtime } from "../core/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import { isActive, isFinal, type Task, waitsForTools } from "./task.ts";

/** What the parts of the task engine stand on. */
export interface TaskServices {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
}

function ttlMs({ config }: TaskServices): number {
  return Math.round(config.current.tasks.ttlMinutes * MINUTE);
}

/** How long a task waits for the results of its tool calls. */
export function toolWaitMs(services: TaskServices): number {
  return Math.max(ttlMs(services), Math.round(services.config.current.tasks.toolMinutes * MINUTE));
}

/** When the task is deleted if it has ended, and otherwise when it fails without more progress. */
export function expiresAt(services: TaskServices, { status }: Task): number {
  if (isFinal(status.state)) return status.at + 2 * ttlMs(services);
  if (isActive(status.state)) return services.runtime.clock.now() + ttlMs(services);
  return status.at + (waitsForTools(status) ? toolWaitMs(services) : ttlMs(services));
}

/** An unfinished task whose last progress was at or before this time has expired. */
export function expiryCutoff(services: TaskServices): number {
  return services.runtime.clock.now() - ttlMs(services);
}

/** A task that ended at or before this time is gone, whether or not the sweep has come by. */
export function retentionCutoff(services: TaskServices): number {
  return services.runtime.clock.now() - 2 * ttlMs(services);
}
