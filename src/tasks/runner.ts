import {
  AgentError,
  ConcurrencyLimiter,
  LARGE_WORK_BYTES,
  newId,
  type Part,
  SECOND,
  TransientMap,
  yieldAfterWork,
} from "../core/mod.ts";
import type { Skill, SkillContext, SkillResult } from "../skills/mod.ts";
import type { Change } from "../store/mod.ts";
import { admit, type Admitted } from "./admission.ts";
import { agentMessage, EXPIRED, SHUT_DOWN } from "./events.ts";
import { applyFollowUp } from "./follow_up.ts";
import { useKey } from "./idempotency.ts";
import { isStream, type Started, type TaskRequest } from "./request.ts";
import { Run, type RunServices } from "./run.ts";
import { expiryCutoff } from "./services.ts";
import { advance, statusUpdate, type Task } from "./task.ts";
import {
  appendRound,
  encodeRound,
  encodeWhole,
  insertTask,
  type StoredTask,
  updateTask,
} from "./task_rows.ts";

/** Starts skills on this node, and holds their runs until the ending is stored. */
export class Runner {
  readonly #services: RunServices;
  readonly #runs = new TransientMap<string, Run>();
  readonly #places: ConcurrencyLimiter;
  #drained: PromiseWithResolvers<void> | undefined;

  constructor(services: RunServices) {
    const { config } = this.#services = services;
    this.#places = new ConcurrencyLimiter(
      "limits.runningTasks",
      () => config.current.limits.runningTasks,
    );
  }

  get running(): number {
    return this.#places.inUse;
  }

  ids(): string[] {
    return this.#runs.keys();
  }

  find(id: string): Run | undefined {
    return this.#runs.get(id);
  }

  /** Resolves with nothing if another request took the idempotency key first. */
  async start(skill: Skill, request: TaskRequest): Promise<Started | undefined> {
    const { db, cluster, stored, runtime: { clock } } = this.#services;
    const { messages: history, metadata: input, contextId = newId() } = request;
    const { asked, settings } = this.#admit(skill, { history, input }, request);
    const reply = skill.reply?.(asked);
    if (reply !== undefined && request.conversational) {
      return { message: agentMessage(reply), contextId };
    }
    const id = newId();
    const status = { at: clock.now(), state: "submitted" } as const;
    const submitted: Task = {
      id,
      contextId,
      owner: request.caller.owner,
      skill: skill.id,
      node: cluster.nodeId,
      status,
      events: [status],
      history,
      input,
      artifacts: [],
      metadata: {},
    };
    const task = advance(submitted, { at: status.at, state: "working" });
    const opens = request.conversational && request.contextId === undefined;
    const encoded = encodeWhole(task);
    if (encoded.bytes >= LARGE_WORK_BYTES) await this.#pauseBeforeStoring(encoded.bytes, request);
    const insert = [
      ...insertTask(task, opens, encoded),
      ...request.alongside?.(task) ?? [],
    ] as const;
    const leave = this.#places.take(request.caller.owner);
    const key = useKey(request, id);
    if (key && !await this.#commit([key, ...insert], leave)) return undefined;

    const run = this.#hold(task, request, settings, leave);
    run.bytes = encoded.bytes;
    const subscription = run.subscribe(submitted, isStream(request.delivery));
    subscription.push(statusUpdate(task));
    // With no key to win, the skill starts at once, so that what it stores shares this commit.
    const inserted = key ? undefined : db.write(insert);
    const work = (context: SkillContext): SkillResult | Promise<SkillResult> =>
      reply === undefined ? skill.run({ ...asked, id, contextId }, context) : asResult(reply);
    // Storing a large task and sending it on are each long enough without the other.
    const afterPause: typeof work = async (context) => {
      await inserted;
      await yieldAfterWork(run.bytes);
      context.signal.throwIfAborted();
      return await work(context);
    };
    void run.perform(run.bytes < LARGE_WORK_BYTES ? work : afterPause);
    try {
      await inserted;
    } catch (error) {
      run.abandon(error);
      throw error;
    }
    stored.announce(task, false);
    return { subscription };
  }

  /** Runs a waiting task again. Resolves with nothing if it changed before it could be taken. */
  async resume(
    skill: Skill,
    waiting: StoredTask,
    request: TaskRequest,
  ): Promise<Started | undefined> {
    const { cluster, config, stored, runtime: { clock } } = this.#services;
    const { round, unanswered, ...followUp } = applyFollowUp(waiting.task, request);
    const task = advance(
      { ...followUp.task, node: cluster.nodeId },
      { at: clock.now(), state: "working" },
    );
    const { id, contextId } = task;
    const { asked, settings } = this.#admit(skill, task, request);
    const encoded = encodeRound(round);
    const { bodyBytes } = config.current.limits;
    if (waiting.inputBytes + encoded.bytes > bodyBytes) {
      const message = `The task's messages together pass the limit limits.bodyBytes (${bodyBytes})`;
      throw new AgentError("too-large", message);
    }
    if (encoded.bytes >= LARGE_WORK_BYTES) await this.#pauseBeforeStoring(encoded.bytes, request);
    const key = useKey(request, id);
    const change: Change = [
      updateTask(task, waiting.version),
      ...appendRound(task, encoded),
      ...request.alongside?.(task) ?? [],
      ...key ? [key] : [],
    ];
    const leave = this.#places.take(request.caller.owner);
    if (!await this.#commit(change, leave)) return undefined;

    const run = this.#hold(task, { ...request, contextId }, settings, leave);
    run.bytes = waiting.inputBytes + encoded.bytes;
    run.memory.resize(waiting.inputBytes);
    const subscription = run.subscribe(task, isStream(request.delivery));
    stored.announce(task, true);
    void run.perform((context) =>
      unanswered.length > 0
        ? { inputRequired: unanswered }
        : skill.run({ ...asked, id, contextId }, context)
    );
    return { subscription };
  }

  cancelAllOf(owner: string, reason: string): void {
    for (const run of this.#runs.values()) if (run.owner === owner) run.stop("cancelled", reason);
  }

  expireIdle(): void {
    const cutoff = expiryCutoff(this.#services);
    for (const run of this.#runs.values()) if (run.idleSince(cutoff)) run.stop("failed", EXPIRED);
  }

  /** Takes no more work, waits up to `graceMs` for what is running, and fails the rest. */
  async drain(graceMs: number): Promise<void> {
    this.#drained ??= Promise.withResolvers();
    if (this.#runs.size === 0) return;
    const failTheRest = (): void =>
      this.#runs.values().forEach((run) => run.stop("failed", SHUT_DOWN));
    if (graceMs === 0) failTheRest();
    // Real timers: a process has to be able to stop whatever its clock does.
    const timers = [
      setTimeout(failTheRest, graceMs),
      setTimeout(this.#drained.resolve, graceMs + 3 * SECOND),
    ];
    await this.#drained.promise;
    timers.forEach(clearTimeout);
  }

  #admit(skill: Skill, task: Pick<Task, "history" | "input">, request: TaskRequest): Admitted {
    this.#checkOpenTo(request);
    return admit(skill, task, request, this.#services.config.current);
  }

  #checkOpenTo({ caller }: TaskRequest): void {
    if (this.#drained) {
      throw new AgentError("unavailable", "The server is shutting down", { retryAfterMs: SECOND });
    }
    caller.revoked?.throwIfAborted();
    caller.tokenRate?.check();
  }

  async #pauseBeforeStoring(bytes: number, request: TaskRequest): Promise<void> {
    await yieldAfterWork(bytes);
    this.#checkOpenTo(request);
  }

  /** Calls `leave` unless the change is stored. */
  async #commit(change: Change, leave: () => void): Promise<boolean> {
    let committed = false;
    try {
      return committed = await this.#services.db.write(change);
    } finally {
      if (!committed) leave();
    }
  }

  #hold(task: Task, request: TaskRequest, settings: Admitted["settings"], leave: () => void): Run {
    const freeMemory = request.holdMemory?.();
    const run: Run = new Run(this.#services, task, request, settings, () => {
      if (this.#runs.get(task.id) === run) this.#runs.delete(task.id);
      leave();
      freeMemory?.();
      run.memory.release();
      if (this.#runs.size === 0) this.#drained?.resolve();
    });
    this.#runs.set(task.id, run);
    return run;
  }
}

function asResult(reply: string | Part[]): SkillResult {
  return { artifacts: [{ parts: agentMessage(reply).parts }], metadata: {} };
}
