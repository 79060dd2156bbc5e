import type { Statement } from "../store/mod.ts";
import { rememberTurn } from "./conversations.ts";
import { taskEvent } from "./events.ts";
import type { TaskServices } from "./services.ts";
import { advance, isFinal, type Task } from "./task.ts";
import { insertTask, loadTask, replaceTask, type StoredTask } from "./task_rows.ts";

/** Changes to tasks that no run on this node holds. Any node may make them at any time. */
export class StoredTasks {
  readonly #services: TaskServices;
  readonly #announce: (task: Task) => void;

  constructor(services: TaskServices, announce: (task: Task) => void) {
    this.#services = services;
    this.#announce = announce;
  }

  /** The task as committed, whoever owns it and however old it is. */
  load(id: string): Promise<StoredTask | undefined> {
    return loadTask(this.#services.db, id);
  }

  /** Stores a new task together with `alongside`, unless `guard` is given and changes no row. */
  async create(task: Task, guard?: Statement, alongside: Statement[] = []): Promise<boolean> {
    const insert = [...insertTask(task), ...alongside] as const;
    const { db } = this.#services;
    const stored = await db.write(guard ? [guard, ...insert] : insert);
    if (stored) this.#announce(task);
    return stored;
  }

  /**
   * Applies `change` to the task as stored, again if another writer came first, and commits
   * `alongside` with it. Resolves with the changed task; with `undefined` when there is no such
   * task, or `change` returned nothing.
   */
  async revise(
    id: string,
    change: (task: Task) => Task | undefined,
    alongside: Statement[] = [],
  ): Promise<Task | undefined> {
    const { db } = this.#services;
    for (;;) {
      const stored = await loadTask(db, id);
      const task = stored && change(stored.task);
      if (!stored || !task) return undefined;
      const isTurn = task.status.state === "completed" && task.history.length > 0;
      const turn = isTurn ? [rememberTurn(id)] : [];
      if (await db.write([replaceTask(task, stored.version), ...turn, ...alongside])) {
        this.#announce(task);
        return task;
      }
    }
  }

  /** Ends the task, if it has not ended and still meets `condition`. */
  end(
    id: string,
    state: "failed" | "cancelled",
    reason: string,
    condition: (task: Task) => boolean = () => true,
  ): Promise<Task | undefined> {
    const event = taskEvent(this.#services.runtime.clock.now(), state, reason);
    return this.revise(
      id,
      (task) => !isFinal(task.status.state) && condition(task) ? advance(task, event) : undefined,
    );
  }
}
