import { DelegationMetadata } from "../../schemas/routes/conductor.ts";
import type { Config } from "../config/mod.ts";
import {
  AgentError,
  type Clock,
  type Environment,
  type Live,
  type Runtime,
  SECOND,
  textOf,
  validate,
} from "../core/mod.ts";
import type { SkillCard } from "../skills/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import type { Delegate, StoredTasks, Task, TaskRequest } from "../tasks/mod.ts";
import { CONDUCTOR_SKILL, Fleet, PROFILE_PREFIX } from "./fleet.ts";
import { Hub, type HubJob, HubRefusal } from "./hub.ts";
import { hubAddress } from "./hub_address.ts";
import { refuseIgnoredKeys } from "./ignored_keys.ts";
import { Mirror } from "./mirror.ts";
import { MirroredTasks } from "./mirrored_tasks.ts";
import { readHubId } from "./news.ts";

const RETRY_FLEET_MS = 5 * SECOND;

export interface ConductorOptions {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
  env: Environment;
  stored: StoredTasks;
}

type Delegation = TaskRequest & { skill: string };

/** Hands coding jobs to an OmniConductor fleet. With no hub configured, it refuses them. */
export class Conductor implements Delegate {
  readonly #clock: Clock;
  readonly #tasks: MirroredTasks;
  readonly #link: { hub: Hub; fleet: Fleet; mirror: Mirror } | undefined;

  constructor(options: ConductorOptions) {
    const { runtime: { clock, jobs, secrets }, config, db, env, stored } = options;
    this.#clock = clock;
    const tasks = this.#tasks = new MirroredTasks(db, stored, options.runtime);
    const address = hubAddress(env, secrets);
    if (!address) return;
    const hub = new Hub({
      ...address,
      clock,
      timeoutMs: () => config.current.conductor.timeoutMs,
      scrub: (text) => secrets.scrub(text),
    });
    const fleet = new Fleet(hub);
    this.#link = { hub, fleet, mirror: new Mirror({ ...options, hub, tasks }) };
    let refreshedAt = clock.now();
    void fleet.refresh();
    jobs.every("list the Conductor fleet", () => SECOND, async () => {
      const keptMs = config.current.conductor.fleetCacheSeconds * SECOND;
      if (clock.now() - refreshedAt < (fleet.problem ? RETRY_FLEET_MS : keptMs)) return;
      refreshedAt = clock.now();
      await fleet.refresh();
    });
  }

  get skills(): readonly SkillCard[] {
    return this.#link?.fleet.skills ?? [];
  }

  /** For the health report. */
  checks(): { name: string; healthy: boolean; detail: string }[] {
    if (!this.#link) return [];
    const problem = this.#link.fleet.problem ?? this.#link.mirror.problem;
    return [{ name: "conductor", healthy: !problem, detail: problem ?? "The hub is answering." }];
  }

  offers(skill: string): boolean {
    return this.#link !== undefined && isFleetSkill(skill);
  }

  /** Throws the error that fits a job which `offers` would turn down. */
  check(request: Delegation): void {
    if (!isFleetSkill(request.skill)) throw notTheFleets(request.skill);
    buildJob(request);
    this.#linked();
  }

  async submit(request: Delegation): Promise<string> {
    if (!request.caller.mayDelegate) {
      const message = "Forbidden: this credential may not hand work to the Conductor fleet";
      throw new AgentError("forbidden", message);
    }
    const { skill } = request;
    const job = buildJob(request);
    const { hub, fleet } = this.#linked();
    if (skill !== CONDUCTOR_SKILL) {
      if (fleet.problem) await fleet.refresh();
      if (fleet.problem) throw new AgentError("unavailable", fleet.problem);
      if (!fleet.skills.some(({ id }) => id === skill)) throw notTheFleets(skill);
    }
    const sentAt = this.#clock.now();
    const hubId = await hub.submit(job);
    return await this.#tasks.claim(hubId, request, sentAt);
  }

  async cancel(task: Task): Promise<void> {
    try {
      await this.#linked().hub.cancel(readHubId(task));
    } catch (error) {
      if (!(error instanceof HubRefusal && error.hubStatus === 409)) throw error;
      throw new AgentError(
        "task-not-cancelable",
        "The Conductor hub says it is too late to cancel",
      );
    }
  }

  resolve(hubId: string): Promise<string | undefined> {
    return this.#tasks.findTaskId(hubId);
  }

  async close(): Promise<void> {
    const stopped = this.#link?.mirror.stop();
    this.#link?.hub.close();
    await stopped;
  }

  #linked(): { hub: Hub; fleet: Fleet } {
    if (this.#link) return this.#link;
    throw new AgentError("unavailable", "No Conductor hub is configured. Set CONDUCTOR_HUB_URL.");
  }
}

function isFleetSkill(skill: string): boolean {
  return skill === CONDUCTOR_SKILL || skill.startsWith(PROFILE_PREFIX);
}

function notTheFleets(skill: string): AgentError {
  const message = `Unknown skill: ${skill} is not one of the Conductor fleet's on the agent card`;
  return new AgentError("unknown-skill", message);
}

function buildJob({ skill, messages, metadata }: Delegation): HubJob {
  const { conductor: { repo, mode, model, ...wanted } } = validate(
    DelegationMetadata,
    metadata ?? {},
    "metadata",
  );
  refuseIgnoredKeys(metadata ?? {});
  const parts = messages.findLast(({ role }) => role === "user")?.parts ?? [];
  if (parts.some(({ kind }) => kind !== "text")) {
    throw new AgentError("unsupported-content", "The Conductor fleet takes text only");
  }
  const prompt = textOf(parts);
  if (prompt.trim() === "") {
    throw new AgentError(
      "invalid-params",
      "Invalid params: messages: no user message has a prompt",
    );
  }
  const cli = skill === CONDUCTOR_SKILL ? wanted.cli : skill.slice(PROFILE_PREFIX.length);
  return {
    repo: { url: repo.url, base_ref: repo.base_ref || "main" },
    spec: { prompt },
    mode: mode || "solo",
    requirements: cli || model ? { cli: cli || undefined, model: model || undefined } : undefined,
  };
}
