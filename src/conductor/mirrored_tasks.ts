import { z } from "zod";
import { HubId } from "../../schemas/conductor_hub.ts";
import { newId, type Runtime, SECOND } from "../core/mod.ts";
import { type Database, sql, type Statement } from "../store/mod.ts";
import { createdAt, type StoredTasks, type Task, type TaskRequest } from "../tasks/mod.ts";
import { CONDUCTOR_SKILL } from "./fleet.ts";
import { applyNews, type News } from "./news.ts";

/** Owns the jobs that nobody delegated through us. It is no credential, so only management sees them. */
const HUB_OWNER = "conductor";

/** The node that mirrors may have a clock this far behind. */
const CLOCK_SLACK_MS = 5 * SECOND;

const Link = z.object({ task_id: z.string() });
const OpenJob = z.object({ hub_id: z.string(), updated_at: z.number() });

/** One task for each of the hub's jobs, whether its delegation or its first event comes first. */
export class MirroredTasks {
  readonly #db: Database;
  readonly #stored: StoredTasks;
  readonly #runtime: Runtime;

  constructor(db: Database, stored: StoredTasks, runtime: Runtime) {
    this.#db = db;
    this.#stored = stored;
    this.#runtime = runtime;
  }

  async findTaskId(hubId: string): Promise<string | undefined> {
    if (!HubId.safeParse(hubId).success) return undefined;
    const query = "SELECT task_id FROM conductor_tasks WHERE hub_id = ?";
    return (await this.#db.read(Link, query, hubId))[0]?.task_id;
  }

  /** Gives the job's task to the caller who delegated it at `sentAt`. Resolves with the task's id. */
  async claim(hubId: string, request: TaskRequest, sentAt: number): Promise<string> {
    const { caller: { owner }, messages: history, metadata: input } = request;
    const theirs = { owner, history, input, contextId: request.contextId ?? newId() };
    const fresh = { ...this.#blank(hubId), ...theirs };
    if (await this.#create(hubId, fresh, request.alongside?.(fresh))) return fresh.id;
    const id = await this.findTaskId(hubId) ?? fresh.id;
    const claimed = await this.#stored.revise(
      id,
      (task) =>
        task.owner === HUB_OWNER && createdAt(task) >= sentAt - CLOCK_SLACK_MS
          ? { ...task, ...theirs }
          : undefined,
      request.alongside?.({ ...fresh, id }),
    );
    if (claimed) return id;
    // The hub has used this id before. The earlier task stays its owner's.
    await this.#db.write([sql("DELETE FROM conductor_tasks WHERE task_id = ?", id)]);
    return await this.claim(hubId, request, sentAt);
  }

  /** Applies `news`, committing `alongside` with it. Resolves with whether anything was stored. */
  async inform(hubId: string, news: News, alongside: Statement[] = []): Promise<boolean> {
    const { clock, secrets } = this.#runtime;
    // A summary and a branch are the job's answer, which is never scrubbed.
    const { error } = news.details;
    const details = { ...news.details, error: error && secrets.scrub(String(error)) };
    const apply = (task: Task): Task | undefined =>
      applyNews(task, { ...news, details }, clock.now());
    const id = await this.findTaskId(hubId);
    if (id !== undefined) return await this.#stored.revise(id, apply, alongside) !== undefined;
    const blank = this.#blank(hubId);
    return await this.#create(hubId, apply(blank) ?? blank, alongside) ||
      await this.inform(hubId, news, alongside);
  }

  open(): Promise<z.infer<typeof OpenJob>[]> {
    return this.#db.read(
      OpenJob,
      `SELECT hub_id, updated_at FROM conductor_tasks JOIN tasks ON id = task_id
       WHERE state IN ('submitted', 'working')`,
    );
  }

  async forgetDeleted(): Promise<void> {
    await this.#db.write([
      sql("DELETE FROM conductor_tasks WHERE NOT EXISTS (SELECT 1 FROM tasks WHERE id = task_id)"),
    ]);
  }

  #create(hubId: string, task: Task, alongside?: Statement[]): Promise<boolean> {
    const link =
      "INSERT INTO conductor_tasks (hub_id, task_id) VALUES (?, ?) ON CONFLICT DO NOTHING";
    return this.#stored.create(task, sql(link, hubId, task.id), alongside);
  }

  #blank(hubId: string): Task {
    const status = { at: this.#runtime.clock.now(), state: "submitted" } as const;
    return {
      id: newId(),
      contextId: newId(),
      owner: HUB_OWNER,
      skill: CONDUCTOR_SKILL,
      node: null,
      status,
      events: [status],
      history: [],
      input: undefined,
      artifacts: [],
      metadata: { conductor: { task_id: hubId } },
    };
  }
}
