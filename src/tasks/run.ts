import type { TaskInput } from "../../schemas/skills/task_input.ts";
import type { Accounting } from "../accounting/mod.ts";
import {
  AgentError,
  type Artifact,
  describeError,
  LARGE_WORK_BYTES,
  type MemoryLease,
  type Metadata,
  newId,
  type Part,
  SECOND,
  type StopTimer,
  textPart,
  yieldAfterWork,
} from "../core/mod.ts";
import type { Router } from "../routing/mod.ts";
import { type SkillContext, type SkillResult, TaskRouter } from "../skills/mod.ts";
import type { Change, Statement } from "../store/mod.ts";
import { loadEarlierTurns, rememberTurn } from "./conversations.ts";
import { taskEvent } from "./events.ts";
import { Feed, type Subscription } from "./feed.ts";
import { Output } from "./output.ts";
import { isStream, type TaskRequest } from "./request.ts";
import type { TaskServices } from "./services.ts";
import type { StoredTasks } from "./stored_tasks.ts";
import {
  advance,
  statusUpdate,
  type Task,
  taskNotFound,
  type TaskState,
  type TaskUpdate,
} from "./task.ts";
import { appendRound, encodeRound, loadTask, saveProgress } from "./task_rows.ts";
import { endingNotStored, isStoreAway } from "./unavailable.ts";

/** How long a stopped skill has to report what it had spent. */
const STOP_GRACE_MS = SECOND;
const CHECKPOINT_MS = 50;
/** Each checkpoint writes the whole answer, so they thin out as it grows. */
const CHECKPOINT_BYTES_PER_MS = 2_000;

export interface RunServices extends TaskServices {
  stored: StoredTasks;
  routing: Router;
  accounting: Accounting;
}

/** How a run leaves its task. */
interface Conclusion {
  state: TaskState;
  message?: string | Part[] | undefined;
  artifacts?: Artifact[];
  metadata?: Metadata | undefined;
  signedAnswer?: Part[] | undefined;
}

interface Committed {
  task: Task;
  updates: TaskUpdate[];
  /** False when another node had ended the task first. */
  endedHere: boolean;
}

/** One run of a skill on this node. No state is shown to anyone before it is committed. */
export class Run {
  /** What it has read from the store: earlier rounds of its task, and turns of its conversation. */
  readonly memory: MemoryLease;
  /** About the size of the task with its output so far. */
  bytes = 0;
  readonly #services: RunServices;
  /** In the state `working`, and held by this node. */
  readonly #task: Task;
  readonly #request: TaskRequest;
  readonly #allowsRestart: boolean;
  readonly #onEnd: () => void;
  readonly #context: SkillContext;
  readonly #feed = new Feed();
  readonly #output = new Output();
  readonly #abort = new AbortController();
  /** Whether anyone has read the output as a stream, and so may have appended it. */
  #streamed = false;
  #keptAlive = 0;
  #progressAt: number;
  #stopping: { conclusion: Conclusion; stopTimer: StopTimer } | undefined;
  #ending = false;
  #checkpoints: { pending: boolean; delayMs: number; onStored(): void } | undefined;

  /** `onEnd` is called once, when the ending is stored or cannot be. */
  constructor(
    services: RunServices,
    task: Task,
    request: TaskRequest,
    settings: TaskInput,
    onEnd: () => void,
  ) {
    const { caller, delivery, conversational } = request;
    const continuesContext = request.contextId !== undefined;
    this.memory = services.runtime.memory.lease(caller.owner);
    this.#services = services;
    this.#task = task;
    this.#request = request;
    this.#allowsRestart = settings.allow_restart === true && delivery !== "append-only-stream";
    this.#onEnd = onEnd;
    this.#progressAt = services.runtime.clock.now();
    this.#context = {
      caller,
      signal: this.#abort.signal,
      streaming: delivery !== "blocking",
      emit: (content) => this.#emit(content),
      restart: () => this.#restart(),
      keepAlive: () => this.#keepAlive(),
      earlierTurns: () =>
        continuesContext
          ? loadEarlierTurns(
            services,
            task,
            (bytes) => this.memory.growWhenFree(bytes, this.#abort.signal),
          )
          : Promise.resolve([]),
      router: new TaskRouter(services.routing, {
        account: services.accounting.account({
          taskId: task.id,
          caller,
          budgetUsd: settings.budget ?? undefined,
          spent: task.spending?.spent,
        }),
        estimatedUsd: task.spending ? task.spending.estimatedUsd : 0,
        conversationId: conversational ? task.contextId : undefined,
        continuesContext,
        restartable: this.#allowsRestart || !isStream(delivery),
      }),
    };
  }

  get owner(): string {
    return this.#task.owner;
  }

  /** The task with its output so far. */
  view(): Task {
    return { ...this.#task, artifacts: [...this.#task.artifacts, ...this.#output.artifacts()] };
  }

  subscribe(snapshot: Task, readsOutput: boolean): Subscription {
    this.#streamed ||= readsOutput;
    return this.#feed.subscribe(snapshot);
  }

  idleSince(cutoff: number): boolean {
    return this.#keptAlive === 0 && this.#progressAt <= cutoff;
  }

  /** Never rejects. */
  async perform(
    work: (context: SkillContext) => SkillResult | Promise<SkillResult>,
  ): Promise<void> {
    let conclusion: Conclusion;
    try {
      conclusion = conclude(await work(this.#context));
    } catch (error) {
      if (this.#stopping) return this.#end(this.#stopping.conclusion);
      if (isStoreAway(error)) this.#feed.fail(endingNotStored(this.#task.id, "failed"));
      conclusion = this.#concludeWithError(error);
    }
    await this.#end(
      this.#stopping ? { ...this.#stopping.conclusion, metadata: conclusion.metadata } : conclusion,
    );
  }

  /** Aborts the skill and ends the task, unless it is ending already: the first ending stands. */
  stop(state: "cancelled" | "failed", reason: string): void {
    if (this.#stopping || this.#ending) return;
    const conclusion = { state, message: reason };
    const stopTimer = this.#services.runtime.clock.after(
      STOP_GRACE_MS,
      () => this.#end(conclusion),
    );
    this.#stopping = { conclusion, stopTimer };
    this.#abort.abort();
  }

  /** Gives up a run whose task could not be stored. */
  abandon(error: unknown): void {
    this.#feed.fail(error);
    this.stop("failed", describeError(error));
  }

  /** Starts storing the output as it grows, for readers who follow the task through the store. */
  startCheckpoints(onStored: () => void): void {
    if (this.#checkpoints) return;
    this.#streamed = true;
    this.#checkpoints = { pending: false, delayMs: 0, onStored };
    this.#planCheckpoint();
  }

  #emit(content: string | Part): void {
    this.#progressAt = this.#services.runtime.clock.now();
    if (content === "" || this.#stopping || this.#ending) return;
    const part = typeof content === "string" ? textPart(content) : content;
    this.bytes += "text" in part ? part.text.length : JSON.stringify(part).length;
    this.#feed.push(this.#output.add(part));
    this.#planCheckpoint();
  }

  #restart(): boolean {
    const possible = this.#allowsRestart || !this.#streamed || this.#output.isEmpty;
    if (possible && !this.#ending) this.#output.clear();
    return possible;
  }

  #keepAlive(): () => void {
    let held = true;
    this.#keptAlive++;
    return () => {
      if (held) this.#keptAlive--;
      held = false;
      this.#progressAt = this.#services.runtime.clock.now();
    };
  }

  #planCheckpoint(): void {
    const checkpoints = this.#checkpoints;
    if (!checkpoints || checkpoints.pending) return;
    checkpoints.pending = true;
    const { db, cluster, runtime } = this.#services;
    runtime.clock.after(checkpoints.delayMs, async () => {
      checkpoints.pending = false;
      if (this.#ending) return;
      try {
        const save = saveProgress(this.view(), cluster.nodeId);
        checkpoints.delayMs = CHECKPOINT_MS + save.values.join().length / CHECKPOINT_BYTES_PER_MS;
        if (await db.write([save])) checkpoints.onStored();
      } catch (error) {
        // The next checkpoint, or the ending, carries the same output.
        runtime.log.debug("checkpoint failed", { taskId: this.#task.id, error: String(error) });
      }
    });
  }

  #concludeWithError(error: unknown): Conclusion {
    if (!(error instanceof AgentError)) {
      const { id: taskId, skill } = this.#task;
      const stack = error instanceof Error ? error.stack : String(error);
      this.#services.runtime.log.error("the skill threw", { taskId, skill, error: stack });
    }
    return { state: "failed", message: describeError(error) };
  }

  async #end(conclusion: Conclusion): Promise<void> {
    if (this.#ending) return;
    this.#ending = true;
    this.#stopping?.stopTimer();
    try {
      const { task, updates, endedHere } = await this.#commit(conclusion)
        .catch((error: unknown) => {
          this.#output.clear();
          return this.#commit(this.#concludeWithError(error));
        })
        // First, so that nobody subscribes to a run that has nothing more to say.
        .finally(this.#onEnd);
      // Whoever subscribed while the task waited is following it through the store.
      const followed = this.#checkpoints !== undefined || this.#request.taskId !== undefined;
      if (endedHere) this.#services.stored.announce(task, followed);
      this.#feed.publish(task, updates);
    } catch (error) {
      this.#feed.fail(error);
    }
  }

  async #commit(conclusion: Conclusion): Promise<Committed> {
    const { db, cluster, runtime } = this.#services;
    const { state, message, artifacts = [] } = conclusion;
    const waits = state === "input-required";
    const said = typeof message === "string" && !waits ? runtime.secrets.scrub(message) : message;
    const before = this.view();
    const task = advance({
      ...before,
      artifacts: [...before.artifacts, ...artifacts],
      metadata: conclusion.metadata ?? before.metadata,
      spending: waits ? this.#context.router.spending : undefined,
    }, taskEvent(runtime.clock.now(), state, said));
    const change: Change = [
      saveProgress(task, cluster.nodeId),
      ...this.#remember(task, conclusion),
    ];
    if (this.bytes >= LARGE_WORK_BYTES) await yieldAfterWork(this.bytes);
    const endedHere = await db.write(change).catch((error: unknown) => {
      if (!(error instanceof AgentError)) throw error;
      // The store is away. Readers hear that now, and the ending is stored when it is back.
      this.#feed.fail(endingNotStored(task.id, state));
      return db.writeEventually(change);
    });
    if (!endedHere) {
      const stored = await loadTask(db, task.id);
      if (!stored) throw taskNotFound();
      return { task: stored.task, updates: [statusUpdate(stored.task)], endedHere };
    }
    const whole = artifacts.map((artifact): TaskUpdate => (
      { kind: "artifact", artifact, append: false, lastChunk: true }
    ));
    const updates = [...this.#output.closingUpdates(), ...whole, statusUpdate(task)];
    return { task, updates, endedHere };
  }

  /** What the conversation's later turns need. A first turn is read from its task. */
  #remember(task: Task, { state, signedAnswer }: Conclusion): Statement[] {
    const { contextId, conversational } = this.#request;
    if (state !== "completed" || !conversational) return [];
    if (contextId !== undefined) return rememberTurn(this.#services, task, signedAnswer);
    return signedAnswer ? appendRound(task, encodeRound({ history: [], signedAnswer })) : [];
  }
}

function conclude(result: SkillResult): Conclusion {
  const { metadata } = result;
  if ("inputRequired" in result) {
    return { state: "input-required", message: result.inputRequired, metadata };
  }
  if ("failed" in result) {
    return { state: result.rejected ? "rejected" : "failed", message: result.failed, metadata };
  }
  const artifacts = (result.artifacts ?? [])
    .map((artifact) => ({ ...artifact, id: artifact.id ?? newId() }));
  const signedAnswer = result.parts?.some(({ signature }) => signature) ? result.parts : undefined;
  return { state: "completed", artifacts, metadata, signedAnswer };
}
