import { AgentError, type Caller, SECOND, textOf, visibleOwner } from "../core/mod.ts";
import type { SkillRegistry, SkillRouter } from "../skills/mod.ts";
import { CANCELLED, EXPIRED, INTERRUPTED } from "./events.ts";
import { Feed, type Subscription } from "./feed.ts";
import { Followers } from "./followers.ts";
import { LargeReads } from "./large_reads.ts";
import type { Delegate, Started, TaskRequest } from "./request.ts";
import { Runner } from "./runner.ts";
import { retentionCutoff, type TaskServices, ttlMs } from "./services.ts";
import { StoredTasks } from "./stored_tasks.ts";
import { failOrphans, heldHere, sweep, waitedTooLong } from "./sweep.ts";
import { createdAt, expiresAt, isActive, isFinal, type Task, taskNotFound } from "./task.ts";
import { type TaskCounts, TaskLists, type TaskPage, type TaskQuery } from "./task_lists.ts";
import { loadTask, peekAtTask, type StoredTask } from "./task_rows.ts";

// What nodes tell each other. Each payload is a task's id.
const CHANGED = "task_changed";
const WATCHED = "task_watched";
const CANCEL = "task_cancel";

const ORPHAN_CHECK_MS = 3 * SECOND;
/** How long another node has to end a task itself, which keeps the record of what it cost. */
const REMOTE_CANCEL_MS = 2 * SECOND;

export interface TasksOptions extends TaskServices {
  skills: SkillRegistry;
  routerFor(caller: Caller, taskId: string, restartable: boolean): SkillRouter;
}

/** Every operation on tasks, scoped to its caller, wherever the task is running. */
export class Tasks {
  /** For a `Delegate`, whose tasks no node runs. */
  readonly stored: StoredTasks;
  readonly #services: TasksOptions;
  readonly #runner: Runner;
  readonly #followers: Followers;
  readonly #lists: TaskLists;
  readonly #largeReads: LargeReads;
  readonly #listeners: ((task: Task) => void)[] = [];
  #delegate: Delegate | undefined;

  /** Fails the tasks that a crash left running, and starts the background work. */
  static async open(options: TasksOptions): Promise<Tasks> {
    const tasks = new Tasks(options);
    await failOrphans(options, tasks.stored);
    return tasks;
  }

  private constructor(services: TasksOptions) {
    const { cluster, config, runtime: { jobs }, routerFor } = this.#services = services;
    this.#lists = new TaskLists(services);
    this.#largeReads = new LargeReads(services.runtime.clock);
    this.stored = new StoredTasks(services, (task) => {
      this.#changed(task, true);
      this.#dropIfTakenAway(task);
    });
    this.#runner = new Runner({
      services,
      routerFor,
      onChange: (task, watched) => this.#changed(task, watched),
      onCheckpoint: (id) => this.#alertFollowers(id),
    });
    this.#followers = new Followers(services, (id) => {
      const run = this.#runner.find(id);
      if (run) run.storeProgress();
      else cluster.broadcast(WATCHED, id);
    });
    cluster.listen(WATCHED, (id) => this.#runner.find(id)?.storeProgress());
    cluster.listen(CANCEL, (id) => this.#runner.find(id)?.stop("cancelled", CANCELLED));
    cluster.listen(CHANGED, (id) => {
      void this.#followers.refresh(id);
      if (this.#runner.find(id)) void this.#recheck(id);
    });
    cluster.onReconnect(() => void this.#recheckRuns());
    jobs.every("sweep tasks", () => config.current.tasks.sweepSeconds * SECOND, async () => {
      this.#runner.expireIdle();
      if (cluster.leads()) await sweep(services, this.stored);
    });
    jobs.every("fail orphaned tasks", () => ORPHAN_CHECK_MS, async () => {
      if (cluster.leads()) await failOrphans(services, this.stored);
    });
  }

  get running(): number {
    return this.#runner.running;
  }

  delegateTo(delegate: Delegate): void {
    this.#delegate = delegate;
  }

  /** Hears of each change of status that this node commits. */
  onChange(listener: (task: Task) => void): void {
    this.#listeners.push(listener);
  }

  /** Starts a task or continues one. Resolves once that is committed. */
  start(request: TaskRequest): Promise<Started> {
    const { skill, taskId } = request;
    if (taskId !== undefined) return this.#continue(taskId, request);
    if (skill !== undefined && this.#delegate?.offers(skill)) {
      return this.#delegate.submit({ ...request, skill })
        .then(async (id) => ({ subscription: await this.subscribe(id, request.caller) }));
    }
    return this.#runner.start(this.#services.skills.get(skill), request);
  }

  async get(id: string, caller: Caller): Promise<Task> {
    const run = this.#runner.find(id);
    return run ? visibleTo(caller, run.view()) : (await this.#load(id, caller)).task;
  }

  /** For a task that has ended, the subscription is just its snapshot. */
  async subscribe(id: string, caller: Caller): Promise<Subscription> {
    const run = this.#runner.find(id);
    if (run) return run.subscribe(visibleTo(caller, run.view()));
    const stored = await this.#load(id, caller);
    const subscription = isFinal(stored.task.status.state)
      ? new Feed().subscribe(stored.task)
      : this.#followers.subscribe(stored);
    if (isFinal(subscription.snapshot.status.state)) subscription.close();
    return subscription;
  }

  /** Resolves with the cancelled task. Throws if it had ended first. */
  async cancel(id: string, caller: Caller): Promise<Task> {
    const task = await this.get(id, caller);
    if (isFinal(task.status.state)) throw notCancelable(task);
    if (task.node !== null) await this.#stopRun(task.id, caller);
    else if (isActive(task.status.state)) await this.#delegate?.cancel(task);
    const ended = await this.stored.end(task.id, "cancelled", CANCELLED) ??
      (await this.#load(task.id, caller)).task;
    if (ended.status.state !== "cancelled") throw notCancelable(ended);
    return ended;
  }

  async list(query: Omit<TaskQuery, "owner">, caller: Caller): Promise<TaskPage> {
    const page = await this.#lists.page(
      { ...query, owner: visibleOwner(caller) },
      (bytes) => this.#largeReads.turn(caller.owner, bytes),
    );
    return { ...page, tasks: page.tasks.map((task) => this.#runner.find(task.id)?.view() ?? task) };
  }

  counts(): Promise<TaskCounts> {
    return this.#lists.counts();
  }

  expiresAt(task: Task): number {
    return expiresAt(task, ttlMs(this.#services), this.#services.runtime.clock.now());
  }

  /** Takes no more work, waits up to `graceMs` for what is running, and fails the rest. */
  async drain(graceMs: number): Promise<void> {
    await this.#runner.drain(graceMs);
    const unavailable = (advice: string): AgentError =>
      new AgentError("unavailable", `The server is shutting down. ${advice}`);
    this.#largeReads.stop(unavailable("Read the task later."));
    this.#followers.failAll((id) => unavailable(`The task ${id} goes on; read it later.`));
  }

  async #continue(id: string, request: TaskRequest): Promise<Started> {
    for (;;) {
      const stored = await this.#load(id, request.caller);
      const { contextId, skill, node, status: { state } } = stored.task;
      if ((request.contextId ?? contextId) !== contextId) {
        throw new AgentError("invalid-params", "Invalid params: contextId is not the task's");
      }
      if (state === "input-required") {
        const subscription = await this.#runner
          .resume(this.#services.skills.get(skill), stored, request);
        if (subscription) return { subscription };
      } else if (node !== null) {
        // A running skill takes no message, but it may be about to ask for one.
        await this.#untilInactive(id, request.caller);
      } else {
        throw new AgentError(
          "unsupported-operation",
          `The task is ${state} and takes no more messages. Send its contextId with no taskId.`,
        );
      }
    }
  }

  async #load(id: string, caller: Caller): Promise<StoredTask> {
    const { db } = this.#services;
    let outline = await peekAtTask(db, id);
    const aliased = outline ? undefined : await this.#delegate?.resolve(id);
    if (aliased !== undefined) outline = await peekAtTask(db, aliased);
    if (!outline) throw taskNotFound();
    await this.#largeReads.turn(caller.owner, visibleTo(caller, outline).bytes);
    const stored = await loadTask(db, outline.id);
    if (!stored) throw taskNotFound();
    const task = visibleTo(caller, stored.task);
    const { state, at } = task.status;
    if (isFinal(state) && at <= retentionCutoff(this.#services)) throw taskNotFound();
    const hasExpired = (current: Task): boolean => waitedTooLong(this.#services, current);
    if (!hasExpired(task)) return stored;
    await this.stored.end(task.id, "failed", EXPIRED, hasExpired);
    return await this.#load(task.id, caller);
  }

  async #stopRun(id: string, caller: Caller): Promise<void> {
    const run = this.#runner.find(id);
    if (run) run.stop("cancelled", CANCELLED);
    else this.#services.cluster.broadcast(CANCEL, id);
    await this.#untilInactive(id, caller, run ? undefined : REMOTE_CANCEL_MS);
  }

  async #untilInactive(id: string, caller: Caller, limitMs?: number): Promise<void> {
    const subscription = await this.subscribe(id, caller);
    if (!isActive(subscription.snapshot.status.state)) return subscription.close();
    const { clock } = this.#services.runtime;
    const stopTimer = limitMs ? clock.after(limitMs, () => subscription.close()) : undefined;
    await subscription.settled().finally(stopTimer);
  }

  #changed(task: Task, watched: boolean): void {
    if (watched) this.#alertFollowers(task.id);
    for (const listener of this.#listeners) listener(task);
    const { state, at, message } = task.status;
    if (!isFinal(state)) return;
    this.#services.runtime.log[state === "completed" ? "debug" : "info"](`task ${state}`, {
      taskId: task.id,
      skill: task.skill,
      owner: task.owner,
      durationMs: at - createdAt(task),
      // Other reasons can quote a provider, which can quote the prompt.
      reason: message && [EXPIRED, INTERRUPTED].find((ours) => ours === textOf(message.parts)),
    });
  }

  #alertFollowers(id: string): void {
    void this.#followers.refresh(id);
    this.#services.cluster.broadcast(CHANGED, id);
  }

  /** Stops paying for a task that was ended in the store while it was running here. */
  #dropIfTakenAway({ id, status }: Task): void {
    if (isFinal(status.state)) this.#runner.find(id)?.stop("failed", INTERRUPTED);
  }

  /** A node that was cut off may have been taken for dead, and its tasks ended, unheard. */
  async #recheckRuns(): Promise<void> {
    const held = await heldHere(this.#services).catch(() => undefined);
    for (const id of this.#runner.ids()) if (held && !held.has(id)) await this.#recheck(id);
  }

  async #recheck(id: string): Promise<void> {
    // If the store is away, the run finds out when it tries to store its ending.
    const stored = await loadTask(this.#services.db, id).catch(() => undefined);
    if (stored) this.#dropIfTakenAway(stored.task);
  }
}

function visibleTo<Owned extends { owner: string }>(caller: Caller, task: Owned): Owned {
  if (caller.manages || caller.owner === task.owner) return task;
  throw taskNotFound();
}

function notCancelable({ status: { state } }: Task): AgentError {
  return new AgentError("task-not-cancelable", `The task cannot be cancelled: it is ${state}`);
}
