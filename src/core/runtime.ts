import type { Clock } from "./clock.ts";
import type { Jobs } from "./jobs.ts";
import type { Log } from "./log.ts";
import type { MemoryPool } from "./memory.ts";
import type { Secrets } from "./secrets.ts";

/** Environment variables, with values trimmed and blank ones left out. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** What every part of one server shares. */
export interface Runtime {
  clock: Clock;
  log: Log;
  secrets: Secrets;
  jobs: Jobs;
  memory: MemoryPool;
}
