import { appendPart } from "./parts.ts";
import { isActive, type Task, type TaskUpdate } from "./task.ts";

// A reader this far behind gets joined chunks, so its backlog is never more than the answer.
const BACKLOG_BEFORE_JOINING = 1_000;

/** One reader's view of a task: a snapshot, then every update until the task stops being active. */
export class Subscription {
  readonly snapshot: Task;
  readonly #leave: (subscription: Subscription) => void;
  #backlog: TaskUpdate[] = [];
  #wake: (() => void) | undefined;
  #ending: { task: Task } | { error: unknown } | undefined;

  constructor(snapshot: Task, leave: (subscription: Subscription) => void) {
    this.snapshot = snapshot;
    this.#leave = leave;
  }

  /** Whether `next` has nothing more to give. */
  get isDrained(): boolean {
    return this.#backlog.length === 0 && this.outcome !== undefined;
  }

  /** The task as it was when the subscription ended. */
  get outcome(): Task | undefined {
    return this.#ending && "task" in this.#ending ? this.#ending.task : undefined;
  }

  /** All the updates that have gathered. Throws, once, if the task could not be followed. */
  async next(): Promise<TaskUpdate[]> {
    if (this.#backlog.length === 0 && !this.#ending) await this.#woken();
    const ending = this.#ending;
    if (this.#backlog.length === 0 && ending && "error" in ending) {
      this.#ending = { task: this.snapshot };
      throw ending.error;
    }
    return this.#backlog.splice(0);
  }

  /** Skips the updates, and resolves with the task once it has ended or asks for input. */
  async settled(): Promise<Task> {
    while (!this.#ending) {
      this.#backlog = [];
      await this.#woken();
    }
    if ("error" in this.#ending) throw this.#ending.error;
    return this.#ending.task;
  }

  /** Stops reading. The task goes on. */
  close(): void {
    this.#backlog = [];
    this.end({ task: this.snapshot });
  }

  push(update: TaskUpdate): void {
    const last = this.#backlog.length >= BACKLOG_BEFORE_JOINING && this.#backlog.at(-1);
    if (
      last && last.kind === "artifact" && update.kind === "artifact" && update.append &&
      last.artifact.id === update.artifact.id
    ) {
      const parts = [...last.artifact.parts];
      for (const part of update.artifact.parts) appendPart(parts, part);
      const artifact = { ...last.artifact, parts };
      this.#backlog[this.#backlog.length - 1] = { ...update, artifact, append: last.append };
    } else {
      this.#backlog.push(update);
    }
    this.#rouse();
  }

  end(ending: { task: Task } | { error: unknown }): void {
    if (this.#ending) return;
    this.#ending = ending;
    this.#leave(this);
    this.#rouse();
  }

  #woken(): Promise<void> {
    return new Promise((resolve) => this.#wake = resolve);
  }

  #rouse(): void {
    this.#wake?.();
    this.#wake = undefined;
  }
}

/** Hands one task's updates to its readers, none of whom can hold up another. */
export class Feed {
  readonly #readers = new Set<Subscription>();
  readonly #onDeserted: (() => void) | undefined;

  constructor(onDeserted?: () => void) {
    this.#onDeserted = onDeserted;
  }

  subscribe(snapshot: Task): Subscription {
    const reader = new Subscription(snapshot, (leaving) => {
      this.#readers.delete(leaving);
      if (this.#readers.size === 0) this.#onDeserted?.();
    });
    this.#readers.add(reader);
    return reader;
  }

  push(update: TaskUpdate): void {
    for (const reader of this.#readers) reader.push(update);
  }

  /** Sends the updates that led to `task`, and lets the readers go when it stops being active. */
  publish(task: Task, updates: readonly TaskUpdate[]): void {
    for (const update of updates) {
      this.push(update);
      if (update.kind === "status" && !isActive(update.status.state)) {
        for (const reader of this.#readers) reader.end({ task });
      }
    }
  }

  fail(error: unknown): void {
    for (const reader of this.#readers) reader.end({ error });
  }
}
