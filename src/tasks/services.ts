import type { Config } from "../config/mod.ts";
import { type Live, MINUTE, type Runtime } from "../core/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";

/** What the parts of the task engine stand on. */
export interface TaskServices {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
}

export function ttlMs({ config }: TaskServices): number {
  return Math.round(config.current.tasks.ttlMinutes * MINUTE);
}

/** An unfinished task whose last progress was at or before this time has expired. */
export function expiryCutoff(services: TaskServices): number {
  return services.runtime.clock.now() - ttlMs(services);
}

/** A task that ended at or before this time is gone, whether or not the sweep has come by. */
export function retentionCutoff(services: TaskServices): number {
  return services.runtime.clock.now() - 2 * ttlMs(services);
}
