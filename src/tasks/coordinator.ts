import { SECOND } from "../core/mod.ts";
import { CANCELLED, INTERRUPTED } from "./events.ts";
import { Followers } from "./followers.ts";
import type { RunServices } from "./run.ts";
import type { Runner } from "./runner.ts";
import type { TaskServices } from "./services.ts";
import type { StoredTasks } from "./stored_tasks.ts";
import { failOrphans, heldHere, sweep } from "./sweep.ts";
import { isFinal, type Task } from "./task.ts";
import { loadTask } from "./task_rows.ts";

// What nodes tell each other. Each payload is a task's id.
const CHANGED = "task_changed";
const WATCHED = "task_watched";
const CANCEL = "task_cancel";

const ORPHAN_CHECK_MS = 3 * SECOND;

/** Keeps this node's runs and readers in step with the other nodes, and does the leader's chores. */
export class Coordinator {
  readonly followers: Followers;
  readonly #services: TaskServices;
  readonly #runner: Runner;

  constructor(services: RunServices, stored: StoredTasks, runner: Runner) {
    const { cluster, config, runtime: { jobs } } = this.#services = services;
    this.#runner = runner;
    this.followers = new Followers(services, (id) => {
      const run = runner.find(id);
      if (run) run.startCheckpoints(() => this.#alertFollowers(id));
      else cluster.broadcast(WATCHED, id);
    });
    stored.onChange((task, followed) => {
      if (followed) this.#alertFollowers(task.id);
      this.#stopIfEnded(task);
    });
    cluster.listen(
      WATCHED,
      (id) => runner.find(id)?.startCheckpoints(() => this.#alertFollowers(id)),
    );
    cluster.listen(CANCEL, (id) => runner.find(id)?.stop("cancelled", CANCELLED));
    cluster.listen(CHANGED, (id) => {
      void this.followers.refresh(id);
      if (runner.find(id)) void this.#recheck(id);
    });
    cluster.onReconnect(() => void this.#recheckRuns());
    jobs.every("sweep tasks", () => config.current.tasks.sweepSeconds * SECOND, async () => {
      runner.expireIdle();
      if (cluster.leads()) await sweep(services, stored);
    });
    jobs.every("fail orphaned tasks", () => ORPHAN_CHECK_MS, async () => {
      if (cluster.leads()) await failOrphans(services, stored);
    });
  }

  /** Asks whichever other node runs the task to cancel it. */
  cancelElsewhere(id: string): void {
    this.#services.cluster.broadcast(CANCEL, id);
  }

  #alertFollowers(id: string): void {
    void this.followers.refresh(id);
    this.#services.cluster.broadcast(CHANGED, id);
  }

  /** Stops paying for a task that was ended in the store while it was running here. */
  #stopIfEnded({ id, status }: Task): void {
    if (isFinal(status.state)) this.#runner.find(id)?.stop("failed", INTERRUPTED);
  }

  /** While a node is cut off, the others may take it for dead and end its tasks. */
  async #recheckRuns(): Promise<void> {
    const held = await heldHere(this.#services).catch(() => undefined);
    for (const id of this.#runner.ids()) if (held && !held.has(id)) await this.#recheck(id);
  }

  async #recheck(id: string): Promise<void> {
    // If the store is away, the run finds out when it tries to store its ending.
    const stored = await loadTask(this.#services.db, id).catch(() => undefined);
    if (stored) this.#stopIfEnded(stored.task);
  }
}
