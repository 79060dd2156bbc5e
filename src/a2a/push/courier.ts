import type { Config } from "../../config/mod.ts";
import {
  describeError,
  KeyedSemaphore,
  type Live,
  MINUTE,
  type Runtime,
  SECOND,
} from "../../core/mod.ts";
import type { Cluster, Database, Statement } from "../../store/mod.ts";
import { isFinal, type Tasks } from "../../tasks/mod.ts";
import { type Notification, notification } from "./notifications.ts";
import { post } from "./post.ts";
import type { Targets } from "./targets.ts";
import * as rows from "./webhook_rows.ts";

export interface PushServices {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
  tasks: Tasks;
}

const WAKE = "webhooks_due";
const POLL_MS = SECOND;
const LONGEST_PAUSE_MS = 5 * MINUTE;
// Connections at once. There is no shared limit, which slow receivers could use up for everyone.
const PER_RECEIVER = 32;
const PER_CALLER = 512;

/** The work on one webhook. `stale`: it was woken while it ran, and must look once more. */
interface WebhookWorker {
  stale: boolean;
  done: Promise<void>;
}

/**
 * Delivers notifications from the leading node, one at a time for each webhook. All it knows is in
 * the store, so a lost wake-up costs a second and a restart loses nothing.
 */
export class Courier {
  readonly #services: PushServices;
  readonly #targets: Targets;
  readonly #workers = new Map<string, WebhookWorker>();
  readonly #receivers = new KeyedSemaphore(PER_RECEIVER);
  readonly #callers = new KeyedSemaphore(PER_CALLER);
  readonly #underWay = new Set<AbortController>();
  #closed = false;

  constructor(services: PushServices, targets: Targets) {
    this.#services = services;
    this.#targets = targets;
    services.cluster.listen(WAKE, (taskId) => void this.#startDue(taskId));
    services.runtime.jobs.every("deliver webhooks", () => POLL_MS, () => this.#startDue());
    void this.#startDue();
  }

  /** Spares the task's webhooks the wait for the next poll. */
  wake(taskId: string): void {
    const { cluster } = this.#services;
    if (cluster.leads()) void this.#startDue(taskId);
    else cluster.broadcast(WAKE, taskId);
  }

  /** Breaks off what is under way. It is sent again by whichever node leads next. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const delivery of this.#underWay) delivery.abort();
    await Promise.all([...this.#workers.values()].map(({ done }) => done));
  }

  get #onDuty(): boolean {
    return !this.#closed && this.#services.cluster.leads();
  }

  async #startDue(taskId?: string): Promise<void> {
    const { db, runtime: { clock } } = this.#services;
    if (!this.#onDuty) return;
    try {
      for (const due of await rows.dueWebhooks(db, clock.now(), taskId)) this.#start(due);
    } catch (error) {
      this.#postpone(error);
    }
  }

  #start(due: rows.Due): void {
    const key = `${due.task_id} ${due.id}`;
    const running = this.#workers.get(key);
    if (running) return void (running.stale = true);
    const work = async (): Promise<void> => {
      try {
        while (worker.stale) {
          worker.stale = false;
          const moved = await this.#receivers
            .run(due.origin, () => this.#callers.run(due.owner, () => this.#step(due)));
          worker.stale ||= moved;
        }
      } catch (error) {
        this.#postpone(error);
      }
      this.#workers.delete(key);
    };
    const worker: WebhookWorker = { stale: true, done: Promise.resolve().then(work) };
    this.#workers.set(key, worker);
  }

  /** Tries the webhook's next notification. Resolves with whether there was anything to do. */
  async #step(due: rows.Due): Promise<boolean> {
    const { db, tasks, runtime: { clock, memory } } = this.#services;
    const cursor = this.#onDuty && await rows.loadCursor(db, clock.now(), due);
    // Asked of the store before each delivery, so that it holds from the revocation's own commit.
    if (cursor && cursor.revoked > 0) {
      return await db.write([rows.deleteWebhook(due.task_id, due.id)]);
    }
    using lease = memory.lease(due.owner);
    if (cursor) await lease.overdraw(cursor.task_bytes);
    const stored = cursor && await tasks.stored.load(due.task_id);
    if (!cursor || !stored) return false;
    const webhook = rows.parseWebhook(cursor);
    const next = notification(stored.task, webhook, cursor.delivered);
    const outcome = next
      ? await this.#deliver(cursor, webhook.url, next)
      : rows.saveCaughtUp(cursor, stored.version, isFinal(stored.task.status.state));
    if (outcome) await db.write([outcome]);
    return outcome !== undefined;
  }

  /** Gives the progress to store, or nothing if the try was broken off by `close`. */
  async #deliver(
    cursor: rows.Cursor,
    url: string,
    next: Notification,
  ): Promise<Statement | undefined> {
    const { config, runtime: { clock, log } } = this.#services;
    const { delivered, task_id: taskId, origin } = cursor;
    try {
      await this.#send(new URL(url), next);
    } catch (error) {
      if (this.#closed) return undefined;
      const failures = cursor.failures + 1;
      const facts = { taskId, origin, failures, error: describeError(error) };
      if (failures < config.current.push.attempts) {
        log.debug("webhook delivery failed", facts);
        const dueAt = clock.now() + Math.min(SECOND * 2 ** cursor.failures, LONGEST_PAUSE_MS);
        return rows.saveProgress(cursor, { delivered, failures, dueAt });
      }
      log.warn("webhook notification given up", facts);
    }
    return rows.saveProgress(cursor, { delivered: delivered + 1, failures: 0, dueAt: 0 });
  }

  async #send(url: URL, next: Notification): Promise<void> {
    const { config, runtime: { clock } } = this.#services;
    const delivery = new AbortController();
    const { signal } = delivery;
    if (this.#closed) delivery.abort();
    this.#underWay.add(delivery);
    const stopTimer = clock.after(
      config.current.push.timeoutMs,
      () => delivery.abort(new Error("no answer within push.timeoutMs")),
    );
    try {
      const status = await post(
        url,
        await this.#targets.resolveAddresses(url, signal),
        next,
        signal,
      );
      if (status < 200 || status > 299) throw new Error(`the receiver answered HTTP ${status}`);
    } catch (error) {
      // A connection that failed at several addresses has no message of its own.
      throw signal.reason ?? (error instanceof AggregateError ? error.errors[0] : error);
    } finally {
      stopTimer();
      this.#underWay.delete(delivery);
    }
  }

  /** The store is away. The next poll finds the same work. */
  #postpone(error: unknown): void {
    this.#services.runtime.log.debug("webhooks postponed", { error: describeError(error) });
  }
}
