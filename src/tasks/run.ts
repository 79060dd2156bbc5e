import {
  AgentError,
  type Artifact,
  describeError,
  type Metadata,
  newId,
  type Part,
  SECOND,
  type StopTimer,
} from "../core/mod.ts";
import type { SkillContext, SkillResult, SkillRouter } from "../skills/mod.ts";
import type { Change } from "../store/mod.ts";
import { Answer } from "./answer.ts";
import { earlierTurns, rememberTurn } from "./conversations.ts";
import { taskEvent } from "./events.ts";
import { Feed, type Subscription } from "./feed.ts";
import type { TaskRequest } from "./request.ts";
import { RunContext } from "./run_context.ts";
import type { TaskServices } from "./services.ts";
import {
  advance,
  statusUpdate,
  type Task,
  taskNotFound,
  type TaskState,
  type TaskUpdate,
} from "./task.ts";
import { loadTask, saveProgress } from "./task_rows.ts";

/** How long a stopped skill has to report what it had spent. */
const STOP_GRACE_MS = SECOND;
const CHECKPOINT_MS = 50;
/** Each checkpoint writes the whole answer, so they thin out as it grows. */
const CHECKPOINT_BYTES_PER_MS = 2_000;

interface Ending {
  state: TaskState;
  message?: string | Part[] | undefined;
  artifacts?: Artifact[];
  metadata?: Metadata | undefined;
}

interface Outcome {
  task: Task;
  updates: TaskUpdate[];
  /** False when another node had ended the task first. */
  endedHere: boolean;
}

export interface RunOptions {
  services: TaskServices;
  /** In the state `working`, and held by this node. */
  task: Task;
  request: TaskRequest;
  router: SkillRouter;
  /** Whether the context can have earlier turns. */
  continuesContext: boolean;
  /** Called after output was stored for readers elsewhere. */
  onCheckpoint(): void;
  /** Called once: with the task as stored, or with nothing if it was not this run that ended it. */
  onEnd(task: Task | undefined, watched: boolean): void;
}

/** One run of a skill on this node. No state is shown to anyone before it is committed. */
export class Run {
  readonly #options: RunOptions;
  readonly #feed = new Feed();
  readonly #answer = new Answer();
  readonly #context: RunContext;
  #stopping: { ending: Ending; stopTimer: StopTimer } | undefined;
  #ending = false;
  #checkpoints: { pending: boolean; delayMs: number } | undefined;

  constructor(options: RunOptions) {
    const { services, task, request, router } = this.#options = options;
    this.#context = new RunContext({
      clock: services.runtime.clock,
      caller: request.caller,
      router,
      streaming: request.streaming,
      emit: (part) => this.#emit(part),
      restart: () => {
        const possible = request.retractable || this.#answer.isEmpty;
        if (possible && !this.#ending) this.#answer.clear();
        return possible;
      },
      earlierTurns: () =>
        options.continuesContext ? earlierTurns(services, task) : Promise.resolve([]),
    });
  }

  /** The task with its output so far. */
  view(): Task {
    const { task } = this.#options;
    return { ...task, artifacts: [...task.artifacts, ...this.#answer.artifacts()] };
  }

  subscribe(snapshot: Task = this.view()): Subscription {
    return this.#feed.subscribe(snapshot);
  }

  idleSince(cutoff: number): boolean {
    return this.#context.idleSince(cutoff);
  }

  /** Never rejects. */
  async perform(
    work: (context: SkillContext) => SkillResult | Promise<SkillResult>,
  ): Promise<void> {
    let ending: Ending;
    try {
      ending = endingOf(await work(this.#context));
    } catch (error) {
      if (this.#stopping) return this.#end(this.#stopping.ending);
      if (error instanceof AgentError && error.kind === "unavailable") this.#feed.fail(error);
      ending = this.#failureOf(error);
    }
    await this.#end(
      this.#stopping ? { ...this.#stopping.ending, metadata: ending.metadata } : ending,
    );
  }

  /** Aborts the skill and ends the task, unless it is ending already: the first ending stands. */
  stop(state: "cancelled" | "failed", reason: string): void {
    if (this.#stopping || this.#ending) return;
    const ending = { state, message: reason };
    const { clock } = this.#options.services.runtime;
    this.#stopping = { ending, stopTimer: clock.after(STOP_GRACE_MS, () => this.#end(ending)) };
    this.#context.abort();
  }

  /** Gives up a run whose task could not be stored. */
  abandon(error: unknown): void {
    this.#feed.fail(error);
    this.stop("failed", describeError(error));
  }

  /** Starts storing the output as it grows, for readers who follow the task through the store. */
  storeProgress(): void {
    if (this.#checkpoints) return;
    this.#checkpoints = { pending: false, delayMs: 0 };
    this.#planCheckpoint();
  }

  #emit(part: Part): void {
    if (this.#ending) return;
    this.#feed.push(this.#answer.add(part));
    this.#planCheckpoint();
  }

  #planCheckpoint(): void {
    const checkpoints = this.#checkpoints;
    if (!checkpoints || checkpoints.pending) return;
    checkpoints.pending = true;
    const { db, cluster, runtime } = this.#options.services;
    runtime.clock.after(checkpoints.delayMs, async () => {
      checkpoints.pending = false;
      if (this.#ending) return;
      try {
        const save = saveProgress(this.view(), cluster.nodeId);
        checkpoints.delayMs = CHECKPOINT_MS + save.values.join().length / CHECKPOINT_BYTES_PER_MS;
        if (await db.write([save])) this.#options.onCheckpoint();
      } catch (error) {
        // The next checkpoint, or the ending, carries the same output.
        runtime.log.debug("checkpoint failed", { taskId: this.view().id, error: String(error) });
      }
    });
  }

  #failureOf(error: unknown): Ending {
    if (!(error instanceof AgentError)) {
      const { task: { id: taskId, skill }, services } = this.#options;
      const stack = error instanceof Error ? error.stack : String(error);
      services.runtime.log.error("the skill threw", { taskId, skill, error: stack });
    }
    return { state: "failed", message: describeError(error) };
  }

  async #end(ending: Ending): Promise<void> {
    if (this.#ending) return;
    this.#ending = true;
    this.#stopping?.stopTimer();
    const { onEnd } = this.#options;
    try {
      const { task, updates, endedHere } = await this.#store(ending).catch((error: unknown) => {
        this.#answer.clear();
        return this.#store(this.#failureOf(error));
      });
      // First, so that nobody subscribes to a run that has nothing more to say.
      onEnd(endedHere ? task : undefined, this.#checkpoints !== undefined);
      this.#feed.publish(task, updates);
    } catch (error) {
      onEnd(undefined, false);
      this.#feed.fail(error);
    }
  }

  async #store(ending: Ending): Promise<Outcome> {
    const { services: { db, cluster, runtime } } = this.#options;
    const { state, message, artifacts = [] } = ending;
    const isReason = typeof message === "string" && state !== "input-required";
    const said = isReason ? runtime.secrets.scrub(message) : message;
    const before = this.view();
    const task = advance({
      ...before,
      artifacts: [...before.artifacts, ...artifacts],
      metadata: ending.metadata ?? before.metadata,
    }, taskEvent(runtime.clock.now(), state, said));
    const save = saveProgress(task, cluster.nodeId);
    const remembered = state === "completed" && this.#options.continuesContext;
    const change: Change = remembered ? [save, rememberTurn(task.id)] : [save];
    const endedHere = await db.write(change).catch((error: unknown) => {
      if (!(error instanceof AgentError)) throw error;
      // The store is away. Readers hear that now, and the ending is stored when it is back.
      this.#feed.fail(error);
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
    const updates = [...this.#answer.closingUpdates(), ...whole, statusUpdate(task)];
    return { task, updates, endedHere };
  }
}

function endingOf(result: SkillResult): Ending {
  if ("inputRequired" in result) return { state: "input-required", message: result.inputRequired };
  if ("failed" in result) {
    const state = result.rejected ? "rejected" : "failed";
    return { state, message: result.failed, metadata: result.metadata };
  }
  const artifacts = (result.artifacts ?? [])
    .map((artifact) => ({ ...artifact, id: artifact.id ?? newId() }));
  return { state: "completed", artifacts, metadata: result.metadata };
}
