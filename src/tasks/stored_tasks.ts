import { type Log, textOf } from "../core/mod.ts";
import { HEADLINES } from "../routing/mod.ts";
import type { Statement } from "../store/mod.ts";
import { rememberTurn } from "./conversations.ts";
import { CROWDED_OUT, EXPIRED, INTERRUPTED, taskEvent, TOOLS_EXPIRED } from "./events.ts";
import type { TaskServices } from "./services.ts";
import { advance, createdAt, isFinal, type Task } from "./task.ts";
import { insertTask, loadTask, replaceInput, type StoredTask, updateTask } from "./task_rows.ts";

/** `followed`: whether anyone may be reading the task through the store. */
export type ChangeListener = (task: Task, followed: boolean) => void;

/**
 * Changes to tasks that no run on this node holds, which any node may make at any time, and the
 * news of every change that this node commits.
 */
export class StoredTasks {
  readonly #services: TaskServices;
  readonly #listeners: ChangeListener[] = [];

  constructor(services: TaskServices) {
    this.#services = services;
    this.onChange((task) => logEnding(services.runtime.log, task));
  }

  onChange(listener: ChangeListener): void {
    this.#listeners.push(listener);
  }

  announce(task: Task, followed: boolean): void {
    for (const listener of this.#listeners) listener(task, followed);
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
    if (stored) this.announce(task, true);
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
      const turn = isTurn ? rememberTurn(this.#services, task) : [];
      const input = task.history === stored.task.history ? [] : replaceInput(task);
      if (await db.write([updateTask(task, stored.version), ...input, ...turn, ...alongside])) {
        this.announce(task, true);
        return task;
      }
    }
  }

  /** Ends the task, if it has not ended. */
  end(
    id: string,
    state: "failed" | "cancelled",
    reason: string,
  ): Promise<Task | undefined> {
    const event = taskEvent(this.#services.runtime.clock.now(), state, reason);
    return this.revise(
      id,
      (task) => !isFinal(task.status.state) ? advance(task, event) : undefined,
    );
  }
}

function logEnding(log: Log, task: Task): void {
  const { state, at, message } = task.status;
  if (!isFinal(state)) return;
  log[state === "completed" ? "debug" : "info"](`task ${state}`, {
    taskId: task.id,
    skill: task.skill,
    owner: task.owner,
    durationMs: at - createdAt(task),
    reason: message && findSafeReason(state, textOf(message.parts)),
  });
}

/** Only our own words, since a provider's or a skill's can quote the prompt. */
function findSafeReason(state: Task["status"]["state"], text: string): string | undefined {
  if (state !== "rejected") {
    return [EXPIRED, CROWDED_OUT, TOOLS_EXPIRED, INTERRUPTED].find((ours) => ours === text);
  }
  const headline = Object.values(HEADLINES).find((ours) => text.startsWith(ours));
  if (headline === undefined) return "The skill rejected it.";
  return text.includes(" failed (") ? headline : text;
}
