import {
  AgentError,
  type Caller,
  describeError,
  KeyedSemaphore,
  SECOND,
  visibleOwner,
} from "../core/mod.ts";
import type { SkillRegistry } from "../skills/mod.ts";
import { Coordinator } from "./coordinator.ts";
import { CANCELLED, REVOKED } from "./events.ts";
import { Feed, type Subscription } from "./feed.ts";
import { findEarlierUse, useKey } from "./idempotency.ts";
import { type Delegate, isStream, type Started, type TaskRequest } from "./request.ts";
import type { RunServices } from "./run.ts";
import { Runner } from "./runner.ts";
import { expiresAt, retentionCutoff } from "./services.ts";
import type { StoredTasks } from "./stored_tasks.ts";
import { expire, failOrphans, waitedTooLong } from "./sweep.ts";
import { isActive, isFinal, statusUpdate, type Task, taskNotFound } from "./task.ts";
import { type TaskCounts, TaskLists, type TaskPage, type TaskQuery } from "./task_lists.ts";
import { findUnfinished, loadTask, peekAtTask, type StoredTask } from "./task_rows.ts";
import { taskGoesOn } from "./unavailable.ts";

/** How long another node has to end a task itself, which keeps the record of what it cost. */
const REMOTE_CANCEL_MS = 2 * SECOND;

export interface TasksOptions extends RunServices {
  skills: SkillRegistry;
  delegate: Delegate;
}

/** Every operation on tasks, scoped to its caller, wherever the task is running. */
export class Tasks {
  readonly stored: StoredTasks;
  readonly #services: TasksOptions;
  readonly #runner: Runner;
  readonly #coordinator: Coordinator;
  readonly #lists: TaskLists;
  readonly #idempotencyKeys = new KeyedSemaphore(1);

  /** Fails the tasks that a crash left running, and starts the background work. */
  static async open(options: TasksOptions): Promise<Tasks> {
    const tasks = new Tasks(options);
    await failOrphans(options, options.stored);
    return tasks;
  }

  private constructor(services: TasksOptions) {
    this.#services = services;
    this.stored = services.stored;
    this.#lists = new TaskLists(services);
    this.#runner = new Runner(services);
    this.#coordinator = new Coordinator(services, this.stored, this.#runner);
  }

  get running(): number {
    return this.#runner.running;
  }

  /** Starts a task or continues one. Resolves once that is committed. */
  start(request: TaskRequest): Promise<Started> {
    const { caller, idempotency } = request;
    if (!idempotency) return this.#start(request);
    // A delegate takes the work before its key is stored, so a repeat waits for the first.
    const name = `${caller.owner} ${idempotency.key}`;
    return this.#idempotencyKeys.run(name, () => this.#start(request));
  }

  async get(id: string, caller: Caller): Promise<Task> {
    using _room = await this.#makeRoomToShow(id, caller);
    const run = this.#runner.find(id);
    return run ? visibleTo(caller, run.view()) : (await this.#load(id, caller)).task;
  }

  /** For a task that has ended, the subscription is just its snapshot. */
  async subscribe(id: string, caller: Caller, { readsOutput = true } = {}): Promise<Subscription> {
    using _room = readsOutput ? await this.#makeRoomToShow(id, caller) : undefined;
    const run = this.#runner.find(id);
    if (run) return run.subscribe(visibleTo(caller, run.view()), readsOutput);
    const stored = await this.#load(id, caller);
    const subscription = isFinal(stored.task.status.state)
      ? new Feed().subscribe(stored.task)
      : this.#coordinator.followers.subscribe(stored, caller.owner);
    if (isFinal(subscription.snapshot.status.state)) subscription.close();
    return subscription;
  }

  /** Resolves with the cancelled task. Throws if it had ended first. */
  async cancel(id: string, caller: Caller, reason = CANCELLED): Promise<Task> {
    // A run is stopped at once, also for a caller who has no room to be shown it.
    const run = this.#runner.find(id);
    const task = run ? visibleTo(caller, run.view()) : await this.get(id, caller);
    if (isFinal(task.status.state)) throw notCancelable(task);
    if (task.node !== null) await this.#stopRun(task.id, caller);
    else if (isActive(task.status.state)) await this.#services.delegate.cancel(task);
    const stopped = task.node === null ? task : (await this.#load(task.id, caller)).task;
    const ended = isFinal(stopped.status.state)
      ? stopped
      : await this.stored.end(task.id, "cancelled", reason) ??
        (await this.#load(task.id, caller)).task;
    if (ended.status.state !== "cancelled") throw notCancelable(ended);
    return ended;
  }

  /** Cancels every task of a revoked credential. Each node calls it, and stops its own runs. */
  async cancelAllOf(owner: string): Promise<void> {
    const { db, runtime: { log } } = this.#services;
    const warn = (error: unknown): void => {
      if (error instanceof AgentError && error.kind === "task-not-cancelable") return;
      log.warn("cannot cancel a revoked key's task", { owner, error: describeError(error) });
    };
    this.#runner.cancelAllOf(owner, REVOKED);
    for (const id of await findUnfinished(db, owner).catch(warn) ?? []) {
      await this.cancel(id, { owner, manages: false }, REVOKED).catch(warn);
    }
  }

  async list(query: Omit<TaskQuery, "owner">, caller: Caller): Promise<TaskPage> {
    using memory = this.#services.runtime.memory.lease(caller.owner);
    const page = await this.#lists.page(
      { ...query, owner: visibleOwner(caller) },
      (bytes) => memory.overdraw(bytes),
    );
    return { ...page, tasks: page.tasks.map((task) => this.#runner.find(task.id)?.view() ?? task) };
  }

  counts(): Promise<TaskCounts> {
    return this.#lists.counts();
  }

  expiresAt(task: Task): number {
    return expiresAt(this.#services, task);
  }

  /** Takes no more work, waits up to `graceMs` for what is running, and fails the rest. */
  async drain(graceMs: number): Promise<void> {
    await this.#runner.drain(graceMs);
    const cause = "The server is shutting down.";
    this.#services.runtime.memory.close(
      new AgentError("unavailable", `${cause} Read the task later.`),
    );
    this.#coordinator.followers.failAll((id) => taskGoesOn(id, cause));
  }

  /** Goes round again when another request got to the task, or to the key, first. */
  async #start(request: TaskRequest): Promise<Started> {
    const { taskId, caller, idempotency } = request;
    for (;;) {
      // In this order, a key that is used after it was looked up also changes the task's version.
      const stored = taskId === undefined ? undefined : await this.#load(taskId, caller);
      const started = idempotency && await this.#replay(request) ||
        await (stored ? this.#continue(stored, request) : this.#create(request));
      if (started) return started;
    }
  }

  #create(request: TaskRequest): Promise<Started | undefined> {
    const { skills, delegate } = this.#services;
    const { skill } = request;
    return skill !== undefined && delegate.offers(skill)
      ? this.#delegate({ ...request, skill })
      : this.#runner.start(skills.get(skill), request);
  }

  async #delegate(request: TaskRequest & { skill: string }): Promise<Started> {
    const id = await this.#services.delegate.submit({
      ...request,
      alongside: (task) =>
        [...request.alongside?.(task) ?? [], useKey(request, task.id)]
          .filter((statement) => statement !== undefined),
    });
    return { subscription: await this.subscribe(id, request.caller) };
  }

  async #continue(stored: StoredTask, request: TaskRequest): Promise<Started | undefined> {
    const { id, contextId, skill, node, status: { state } } = stored.task;
    if ((request.contextId ?? contextId) !== contextId) {
      throw new AgentError("invalid-params", "Invalid params: contextId is not the task's");
    }
    if (state === "input-required") {
      return await this.#runner.resume(this.#services.skills.get(skill), stored, request);
    }
    if (node === null) {
      throw new AgentError(
        "unsupported-operation",
        `The task is ${state} and takes no more messages. Send its contextId with no taskId.`,
      );
    }
    // A running skill takes no message, but it may be about to ask for one.
    await this.#untilInactive(id, request.caller);
    return undefined;
  }

  /** The task that an earlier request with the same key made, as it now stands. */
  async #replay(request: TaskRequest): Promise<Started | undefined> {
    const id = await findEarlierUse(this.#services.db, request, retentionCutoff(this.#services));
    if (id === undefined) return undefined;
    const readsOutput = isStream(request.delivery);
    const subscription = await this.subscribe(id, request.caller, { readsOutput });
    const { snapshot } = subscription;
    if (!isActive(snapshot.status.state)) {
      subscription.close();
      subscription.push(statusUpdate(snapshot));
    }
    return { subscription };
  }

  /** A running task is in memory already, but each reply that shows it is another copy. */
  async #makeRoomToShow(id: string, caller: Caller): Promise<Disposable | undefined> {
    const run = this.#runner.find(id);
    if (!run) return undefined;
    const memory = this.#services.runtime.memory.lease(caller.owner);
    await memory.overdraw(visibleTo(caller, run).bytes);
    return memory;
  }

  async #load(id: string, caller: Caller): Promise<StoredTask> {
    const { db, delegate, runtime } = this.#services;
    let outline = await peekAtTask(db, id);
    const aliased = outline ? undefined : await delegate.resolve(id);
    if (aliased !== undefined) outline = await peekAtTask(db, aliased);
    if (!outline) throw taskNotFound();
    using memory = runtime.memory.lease(caller.owner);
    await memory.overdraw(visibleTo(caller, outline).bytes);
    const stored = await loadTask(db, outline.id, outline.bytes);
    if (!stored) throw taskNotFound();
    const task = visibleTo(caller, stored.task);
    const { state, at } = task.status;
    if (isFinal(state) && at <= retentionCutoff(this.#services)) throw taskNotFound();
    if (!waitedTooLong(this.#services, task)) return stored;
    memory.release();
    await expire(this.#services, this.stored, task.id);
    return await this.#load(task.id, caller);
  }

  async #stopRun(id: string, caller: Caller): Promise<void> {
    const run = this.#runner.find(id);
    if (run) run.stop("cancelled", CANCELLED);
    else this.#coordinator.cancelElsewhere(id);
    await this.#untilInactive(id, caller, run ? undefined : REMOTE_CANCEL_MS);
  }

  async #untilInactive(id: string, caller: Caller, limitMs?: number): Promise<void> {
    const subscription = await this.subscribe(id, caller, { readsOutput: false });
    if (!isActive(subscription.snapshot.status.state)) return subscription.close();
    const { clock } = this.#services.runtime;
    const stopTimer = limitMs ? clock.after(limitMs, () => subscription.close()) : undefined;
    await subscription.settled().finally(stopTimer);
  }
}

function visibleTo<Owned extends { owner: string }>(caller: Caller, task: Owned): Owned {
  if (caller.manages || caller.owner === task.owner) return task;
  throw taskNotFound();
}

function notCancelable({ status: { state } }: Task): AgentError {
  return new AgentError("task-not-cancelable", `The task cannot be cancelled: it is ${state}`);
}
