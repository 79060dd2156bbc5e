import { z } from "zod";
import {
  AgentError,
  type Caller,
  ConcurrencyLimiter,
  isFile,
  newId,
  type Part,
  SECOND,
  validate,
} from "../core/mod.ts";
import type { Skill, SkillRequest, SkillResult, SkillRouter } from "../skills/mod.ts";
import type { Statement } from "../store/mod.ts";
import { contextOpenedBy } from "./conversations.ts";
import { agentMessage, EXPIRED, SHUT_DOWN } from "./events.ts";
import type { Subscription } from "./feed.ts";
import type { Started, TaskRequest } from "./request.ts";
import { Run } from "./run.ts";
import { expiryCutoff, type TaskServices } from "./services.ts";
import { advance, statusUpdate, type Task } from "./task.ts";
import { insertTask, replaceTask, type StoredTask } from "./task_rows.ts";

export interface RunnerOptions {
  services: TaskServices;
  routerFor(caller: Caller, taskId: string, restartable: boolean): SkillRouter;
  /** A status of a task was committed. `watched`: readers may be following it in the store. */
  onChange(task: Task, watched: boolean): void;
  onCheckpoint(id: string): void;
}

/** Starts skills on this node, and holds their runs until the ending is stored. */
export class Runner {
  readonly #options: RunnerOptions;
  // Boxed and emptied at the end: a map's outgrown tables keep their entries until a full collection.
  readonly #runs = new Map<string, { run: Run | undefined }>();
  readonly #inputSchemas = new Map<Skill, z.ZodType>();
  readonly #places: ConcurrencyLimiter;
  #drained: PromiseWithResolvers<void> | undefined;

  constructor(options: RunnerOptions) {
    this.#options = options;
    const { config } = options.services;
    this.#places = new ConcurrencyLimiter(
      "limits.runningTasks",
      () => config.current.limits.runningTasks,
    );
  }

  get running(): number {
    return this.#places.inUse;
  }

  ids(): string[] {
    return [...this.#runs.keys()];
  }

  find(id: string): Run | undefined {
    return this.#runs.get(id)?.run;
  }

  async start(skill: Skill, request: TaskRequest): Promise<Started> {
    const { db, cluster, runtime: { clock } } = this.#options.services;
    const asked = this.#admit(skill, request);
    const id = newId();
    const contextId = request.contextId ?? contextOpenedBy(id);
    const reply = skill.reply?.(asked);
    if (reply !== undefined && request.conversational) {
      return { message: agentMessage(reply), contextId };
    }
    const status = { at: clock.now(), state: "submitted" } as const;
    const submitted: Task = {
      id,
      contextId,
      owner: request.caller.owner,
      skill: skill.id,
      node: cluster.nodeId,
      status,
      events: [status],
      history: request.messages,
      input: request.metadata,
      artifacts: [],
      metadata: {},
    };
    const task = advance(submitted, { at: status.at, state: "working" });
    const opens = request.conversational && request.contextId === undefined;
    const insert = [...insertTask(task, opens), ...request.alongside?.(task) ?? []] as const;
    const run = this.#hold(task, request, this.#places.take(request.caller.owner));
    const subscription = run.subscribe(submitted);
    subscription.push(statusUpdate(task));
    // The skill starts at once, so that what it stores first shares a commit with the task.
    const stored = db.write(insert);
    void run.perform((context) =>
      reply === undefined ? skill.run({ ...asked, id, contextId }, context) : asResult(reply)
    );
    try {
      await stored;
    } catch (error) {
      run.abandon(error);
      throw error;
    }
    this.#options.onChange(task, false);
    return { subscription };
  }

  /** Runs a waiting task again. Resolves with nothing if it changed before it could be taken. */
  async resume(
    skill: Skill,
    { task: waiting, version }: StoredTask,
    followUp: TaskRequest,
  ): Promise<Subscription | undefined> {
    const { db, cluster, runtime: { clock } } = this.#options.services;
    const question = waiting.status.message ? [waiting.status.message] : [];
    const request = {
      ...followUp,
      contextId: waiting.contextId,
      messages: [...waiting.history, ...question, ...followUp.messages],
      metadata: { ...waiting.input, ...followUp.metadata },
    };
    const asked = this.#admit(skill, request);
    const task = advance(
      { ...waiting, node: cluster.nodeId, history: request.messages, input: request.metadata },
      { at: clock.now(), state: "working" },
    );
    const alongside: Statement[] = request.alongside?.(task) ?? [];
    const leave = this.#places.take(request.caller.owner);
    let taken = false;
    try {
      taken = await db.write([replaceTask(task, version), ...alongside]);
    } finally {
      if (!taken) leave();
    }
    if (!taken) return undefined;
    const run = this.#hold(task, request, leave);
    const subscription = run.subscribe();
    run.storeProgress();
    this.#options.onChange(task, true);
    const { id, contextId } = task;
    void run.perform((context) => skill.run({ ...asked, id, contextId }, context));
    return subscription;
  }

  expireIdle(): void {
    const cutoff = expiryCutoff(this.#options.services);
    for (const { run } of this.#runs.values()) {
      if (run?.idleSince(cutoff)) run.stop("failed", EXPIRED);
    }
  }

  /** Takes no more work, waits up to `graceMs` for what is running, and fails the rest. */
  async drain(graceMs: number): Promise<void> {
    this.#drained ??= Promise.withResolvers();
    if (this.#runs.size === 0) return;
    const failTheRest = (): void => this.#runs.forEach(({ run }) => run?.stop("failed", SHUT_DOWN));
    if (graceMs === 0) failTheRest();
    // Real timers: a process has to be able to stop whatever its clock does.
    const timers = [
      setTimeout(failTheRest, graceMs),
      setTimeout(this.#drained.resolve, graceMs + 3 * SECOND),
    ];
    await this.#drained.promise;
    timers.forEach(clearTimeout);
  }

  #admit(skill: Skill, request: TaskRequest): SkillRequest {
    if (this.#drained) {
      throw new AgentError("unavailable", "The server is shutting down", { retryAfterMs: SECOND });
    }
    const { messages, caller, baseUrl } = request;
    const { limits } = this.#options.services.config.current;
    const message = messages.at(-1);
    if (!message) throw new AgentError("invalid-params", "Invalid params: there is no message");
    if (messages.length > limits.messages) throw overLimit("messages", limits.messages);
    if (messages.some(({ parts }) => parts.length > limits.parts)) {
      throw overLimit("parts", limits.parts);
    }
    if (!skill.inputModes && messages.some(({ parts }) => parts.some(isFile))) {
      throw new AgentError("unsupported-content", `The skill ${skill.id} takes no files`);
    }
    const schema = this.#inputSchemas.getOrInsertComputed(skill, ({ input }) => z.compile(input));
    const input = validate(schema, request.metadata ?? {}, "metadata");
    const asked = { input, message, messages, caller, baseUrl };
    skill.check?.(asked);
    return asked;
  }

  #hold(task: Task, request: TaskRequest, leave: () => void): Run {
    const { services, routerFor, onChange, onCheckpoint } = this.#options;
    const freeMemory = request.holdMemory?.();
    const run = new Run({
      services,
      task,
      request,
      router: routerFor(request.caller, task.id, request.retractable),
      continuesContext: request.contextId !== undefined,
      onCheckpoint: () => onCheckpoint(task.id),
      onEnd: (ended, watched) => {
        box.run = undefined;
        if (this.#runs.get(task.id) === box) this.#runs.delete(task.id);
        leave();
        freeMemory?.();
        if (ended) onChange(ended, watched);
        if (this.#runs.size === 0) this.#drained?.resolve();
      },
    });
    const box: { run: Run | undefined } = { run };
    this.#runs.set(task.id, box);
    return run;
  }
}

function asResult(reply: string | Part[]): SkillResult {
  return { artifacts: [{ parts: agentMessage(reply).parts }], metadata: {} };
}

function overLimit(name: string, limit: number): AgentError {
  return new AgentError("too-large", `Too many ${name}: the limit limits.${name} is ${limit}`);
}
