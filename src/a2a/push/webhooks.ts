import { AgentError, type Caller } from "../../core/mod.ts";
import type { Statement } from "../../store/mod.ts";
import { isFinal, type Task } from "../../tasks/mod.ts";
import { Courier, type PushServices } from "./courier.ts";
import { type ResolveHost, Targets } from "./targets.ts";
import type { Webhook } from "./webhook.ts";
import { deleteWebhook, loadWebhooks, putWebhook } from "./webhook_rows.ts";

export interface WebhooksOptions extends PushServices {
  /** @default the system's resolver */
  resolveHost?: ResolveHost | undefined;
}

/** A task that ends on another node is never seen to end here, so the set needs a bound. */
const MOST_WATCHED = 20_000;

/** The webhooks of tasks. To anyone who may not see a task, its webhooks look as missing as it. */
export class Webhooks {
  readonly #services: PushServices;
  readonly #targets: Targets;
  readonly #courier: Courier;
  /** Tasks known to have webhooks. Others cost one look-up here, and are left to the poll. */
  readonly #watched = new Set<string>();

  constructor(options: WebhooksOptions) {
    this.#services = options;
    this.#targets = new Targets(options.config, options.runtime.clock, options.resolveHost);
    this.#courier = new Courier(options, this.#targets);
    options.tasks.stored.onChange(({ id, status }) => {
      if (!this.#watched.has(id)) return;
      if (isFinal(status.state)) this.#watched.delete(id);
      this.#courier.wake(id);
    });
  }

  /** It hears of later changes. On a task that has just ended, it still hears the ending. */
  async set(taskId: string, webhook: Webhook, caller: Caller): Promise<void> {
    const { tasks, db } = this.#services;
    const task = await tasks.get(taskId, caller);
    await this.#targets.admit(webhook.url);
    const known = task.events.length - (isFinal(task.status.state) ? 1 : 0);
    if (!await db.write([this.#put(task, caller, webhook, known)])) {
      // Either the task has gone meanwhile, which this reports, or it has no room.
      await tasks.get(taskId, caller);
      throw this.#tooMany();
    }
    this.#courier.wake(task.id);
  }

  /** Checks a webhook that came with a message, and gives what to commit with its task. */
  async inline(
    webhook: Webhook,
    taskId: string | undefined,
    caller: Caller,
  ): Promise<(task: Task) => Statement[]> {
    const existing = taskId === undefined ? [] : await this.list(taskId, caller);
    if (existing.filter(({ id }) => id !== webhook.id).length >= this.#limit) throw this.#tooMany();
    await this.#targets.admit(webhook.url);
    return (task) => [this.#put(task, caller, webhook, task.events.length - 1)];
  }

  /** With no `id`, the first. */
  async get(taskId: string, id: string | undefined, caller: Caller): Promise<Webhook> {
    const all = await this.list(taskId, caller);
    const webhook = id === undefined ? all[0] : all.find((candidate) => candidate.id === id);
    if (!webhook) throw new AgentError("not-found", "Push notification config not found");
    return webhook;
  }

  async list(taskId: string, caller: Caller): Promise<Webhook[]> {
    const { tasks, db } = this.#services;
    return await loadWebhooks(db, (await tasks.get(taskId, caller)).id);
  }

  async delete(taskId: string, id: string, caller: Caller): Promise<void> {
    const { tasks, db } = this.#services;
    await db.write([deleteWebhook((await tasks.get(taskId, caller)).id, id)]);
  }

  close(): Promise<void> {
    return this.#courier.close();
  }

  get #limit(): number {
    return this.#services.config.current.limits.webhooksPerTask;
  }

  #put({ id, status }: Task, author: Caller, webhook: Webhook, knownEvents: number): Statement {
    if (this.#watched.size >= MOST_WATCHED) this.#watched.clear();
    if (!isFinal(status.state)) this.#watched.add(id);
    return putWebhook(id, author.owner, webhook, knownEvents, this.#limit);
  }

  #tooMany(): AgentError {
    const message = `Too many webhooks: the limit limits.webhooksPerTask is ${this.#limit}`;
    return new AgentError("too-large", message);
  }
}
