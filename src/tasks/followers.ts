import { type MemoryLease, SECOND } from "../core/mod.ts";
import { isStoreAway, taskGoesOn } from "./unavailable.ts";
import { Feed, type Subscription } from "./feed.ts";
import type { TaskServices } from "./services.ts";
import { type Task, taskNotFound } from "./task.ts";
import { peekAtTask, reloadTask, type StoredTask } from "./task_rows.ts";
import { updatesBetween } from "./updates_between.ts";

interface Followed {
  seen: StoredTask;
  feed: Feed;
  /** What `seen` takes, counted as its first reader's. */
  memory: MemoryLease;
  reading: boolean;
  stale: boolean;
}

/**
 * Serves the readers of tasks that were not running here when they subscribed: ones that wait for
 * input, are delegated, or run on another node. The store is the only source, so a lost
 * notification delays a reader by a second and loses nothing.
 */
export class Followers {
  readonly #services: TaskServices;
  readonly #requestProgress: (id: string) => void;
  readonly #followed = new Map<string, Followed>();

  /** `requestProgress` asks whichever node runs a task to keep storing its output. */
  constructor(services: TaskServices, requestProgress: (id: string) => void) {
    this.#services = services;
    this.#requestProgress = requestProgress;
    services.runtime.jobs.every("follow tasks", () => SECOND, async () => {
      await Promise.all([...this.#followed.keys()].map((id) => this.refresh(id)));
    });
  }

  subscribe(stored: StoredTask, reader: string): Subscription {
    const { id } = stored.task;
    const known = this.#followed.get(id);
    // That may let every earlier reader go, and the entry with them.
    if (known && stored.version > known.seen.version) this.#show(known, stored);
    const followed = this.#followed.getOrInsertComputed(id, () => {
      const memory = this.#services.runtime.memory.lease(reader);
      memory.resize(stored.inputBytes);
      const feed = new Feed(() => {
        this.#followed.delete(id);
        memory.release();
      });
      return { seen: stored, feed, memory, reading: false, stale: false };
    });
    const subscription = followed.feed.subscribe(followed.seen.task);
    void this.refresh(id);
    return subscription;
  }

  /** Looks at the store again. Never rejects. */
  async refresh(id: string): Promise<void> {
    const followed = this.#followed.get(id);
    if (!followed) return;
    followed.stale = true;
    if (followed.reading) return;
    followed.reading = true;
    try {
      while (followed.stale) {
        followed.stale = false;
        const { db } = this.#services;
        const unchanged = (await peekAtTask(db, id))?.version === followed.seen.version;
        const stored = unchanged ? followed.seen : await reloadTask(db, followed.seen);
        if (!stored) return followed.feed.fail(taskNotFound());
        if (stored.version > followed.seen.version) this.#show(followed, stored);
        if (stored.task.node !== null) this.#requestProgress(id);
      }
    } catch (error) {
      followed.feed.fail(isStoreAway(error) ? taskGoesOn(id, "The store is unavailable.") : error);
    } finally {
      followed.reading = false;
    }
  }

  failAll(errorFor: (id: string) => Error): void {
    for (const [id, { feed }] of this.#followed) feed.fail(errorFor(id));
  }

  #show(followed: Followed, stored: StoredTask): void {
    const before: Task = followed.seen.task;
    followed.seen = stored;
    followed.memory.resize(stored.inputBytes);
    followed.feed.publish(stored.task, updatesBetween(before, stored.task));
  }
}
