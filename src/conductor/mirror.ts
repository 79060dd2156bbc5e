import type { EventSourceMessage } from "eventsource-parser";
import { z } from "zod";
import type { Config } from "../config/mod.ts";
import { describeError, type Live, MINUTE, type Runtime, SECOND, sleep } from "../core/mod.ts";
import { type Cluster, type Database, sql } from "../store/mod.ts";
import { type Hub, HubRefusal } from "./hub.ts";
import type { MirroredTasks } from "./mirrored_tasks.ts";
import { type News, readEvent, readStatus, withManifest } from "./news.ts";

const FIRST_RETRY_MS = SECOND;
const LONGEST_RETRY_MS = 30 * SECOND;
/** Open jobs are checked this often even with no gap, in case the hub's event ids start over. */
const ROUTINE_CHECK_MS = MINUTE;
/** A check waits for this pause in the events, so that it does not overtake their replay. */
const QUIET_MS = 2 * SECOND;

const Cursor = z.object({ last_event_id: z.string() });
const SAVE_CURSOR = `INSERT INTO conductor_cursors (hub_url, last_event_id) VALUES (?, ?)
  ON CONFLICT (hub_url) DO UPDATE SET last_event_id = excluded.last_event_id`;

export interface MirrorOptions {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
  hub: Hub;
  tasks: MirroredTasks;
}

/** Follows the hub's events into tasks, on the leading node. */
export class Mirror {
  readonly #options: MirrorOptions;
  #following: { stop: AbortController; done: Promise<void> } | undefined;
  #checkedAt: number;
  #heardAt = 0;
  /** Whether an event may have been missed since the last check. */
  #inDoubt = false;
  #problem: string | undefined;
  /** The endings of jobs whose work could not be fetched yet. */
  readonly #unfetched = new Map<string, News>();

  constructor(options: MirrorOptions) {
    this.#options = options;
    this.#checkedAt = options.runtime.clock.now();
    this.#startIfLeading();
    options.runtime.jobs.every("mirror the Conductor hub", () => SECOND, async () => {
      if (!options.cluster.leads()) return await this.stop();
      this.#startIfLeading();
      if (this.#checkIsDue()) await this.#checkOpenJobs();
    });
  }

  get problem(): string | undefined {
    return this.#problem;
  }

  async stop(): Promise<void> {
    this.#following?.stop.abort();
    await this.#following?.done;
    this.#following = this.#problem = undefined;
  }

  #startIfLeading(): void {
    if (this.#following || !this.#options.cluster.leads()) return;
    const stop = new AbortController();
    this.#following = { stop, done: this.#follow(stop.signal) };
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const { db, hub, runtime: { clock, log } } = this.#options;
    let retryMs = FIRST_RETRY_MS;
    const opened = (): void => {
      retryMs = FIRST_RETRY_MS;
      this.#problem = undefined;
      this.#heardAt = clock.now();
      this.#inDoubt = true;
    };
    while (!signal.aborted) {
      try {
        const query = "SELECT last_event_id FROM conductor_cursors WHERE hub_url = ?";
        let cursor = (await db.read(Cursor, query, hub.url))[0]?.last_event_id ?? "0";
        for await (const event of hub.events(cursor, signal, opened)) {
          cursor = await this.#take(event, cursor);
        }
      } catch (error) {
        if (signal.aborted) return;
        if (!this.#problem) {
          log.warn("lost the Conductor hub's events", { error: describeError(error) });
        }
        this.#problem = `The Conductor hub's events cannot be read: ${describeError(error)}`;
      }
      await sleep(clock, retryMs, signal);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
  }

  /** Stores an event's effect and the cursor in one commit, and resolves with the new cursor. */
  async #take({ id, event, data }: EventSourceMessage, cursor: string): Promise<string> {
    const { db, hub, tasks, runtime: { clock, log } } = this.#options;
    const step = Number(id || NaN) - Number(cursor);
    this.#heardAt = clock.now();
    // A gap, or ids that have started over.
    if (step <= 0 || step > 1) this.#inDoubt = true;
    if (step <= 0) return cursor;
    let read: ReturnType<typeof readEvent>;
    try {
      read = readEvent(event, data);
    } catch (error) {
      log.warn("skipped a Conductor event", { id, error: describeError(error) });
      this.#inDoubt = true;
    }
    const saveCursor = sql(SAVE_CURSOR, hub.url, id || cursor);
    const saved = read &&
      await tasks.inform(read.hubId, await this.#withWork(read.hubId, read.news), [saveCursor]);
    if (!saved) await db.write([saveCursor]);
    return id || cursor;
  }

  /** An event leaves out the job's patch, so a task does not end before that has been fetched. */
  async #withWork(hubId: string, news: News): Promise<News> {
    if ((news.state !== "completed" && news.state !== "failed") || news.work?.patch) return news;
    try {
      return withManifest(news, (await this.#options.hub.task(hubId)).manifest);
    } catch (error) {
      if (error instanceof HubRefusal && error.hubStatus < 500 && error.hubStatus !== 429) {
        return news;
      }
      this.#unfetched.set(hubId, news);
      this.#inDoubt = true;
      return { state: "working", details: news.details };
    }
  }

  #checkIsDue(): boolean {
    const now = this.#options.runtime.clock.now();
    return now - this.#checkedAt >= ROUTINE_CHECK_MS ||
      (this.#inDoubt && now - this.#heardAt >= QUIET_MS);
  }

  async #checkOpenJobs(): Promise<void> {
    const { tasks, runtime } = this.#options;
    this.#checkedAt = runtime.clock.now();
    this.#inDoubt = false;
    for (const { hub_id: hubId, updated_at: updatedAt } of await tasks.open()) {
      if (runtime.jobs.stopped || !this.#following) return;
      const news = await this.#askAbout(hubId, updatedAt);
      if (!news) continue;
      await tasks.inform(hubId, news);
      this.#unfetched.delete(hubId);
    }
    await tasks.forgetDeleted();
  }

  async #askAbout(hubId: string, updatedAt: number): Promise<News | undefined> {
    const { hub, config, runtime } = this.#options;
    try {
      return readStatus(await hub.task(hubId));
    } catch (error) {
      // A job that is new may not be readable yet; one that stays unknown will never end.
      const overdue = runtime.clock.now() - updatedAt >= config.current.tasks.ttlMinutes * MINUTE;
      if (overdue && this.#unfetched.has(hubId)) return this.#unfetched.get(hubId);
      if (overdue && error instanceof HubRefusal && error.hubStatus === 404) {
        return {
          state: "failed",
          details: { error: "The Conductor hub no longer knows this job." },
        };
      }
      runtime.log.debug("could not check a Conductor job", { hubId, error: describeError(error) });
      return undefined;
    }
  }
}
