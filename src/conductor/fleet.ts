import type { HubRunners } from "../../schemas/conductor_hub.ts";
import { describeError } from "../core/mod.ts";
import type { SkillCard } from "../skills/mod.ts";
import type { Hub } from "./hub.ts";

export const CONDUCTOR_SKILL = "conductor";
export const PROFILE_PREFIX = "conductor-cli-";

const HOW_TO_CALL = "Put the repository in metadata.conductor.repo.url.";

/** The fleet's skills as last heard, so that the agent card never waits for the hub. */
export class Fleet {
  readonly #hub: Hub;
  #skills: SkillCard[] = [];
  #problem: string | undefined = "The Conductor hub has not answered yet.";
  #refreshing: Promise<void> | undefined;

  constructor(hub: Hub) {
    this.#hub = hub;
  }

  /** None while the hub is away. */
  get skills(): readonly SkillCard[] {
    return this.#skills;
  }

  get problem(): string | undefined {
    return this.#problem;
  }

  /** Never rejects. */
  refresh(): Promise<void> {
    return this.#refreshing ??= this.#hub.runners().then((runners) => {
      this.#skills = listSkills(runners);
      this.#problem = undefined;
    }, (error: unknown) => {
      this.#skills = [];
      this.#problem = describeError(error);
    }).finally(() => this.#refreshing = undefined);
  }
}

function listSkills(runners: HubRunners): SkillCard[] {
  const clis = runners.filter(({ online }) => online !== false)
    .flatMap(({ capabilities }) => capabilities.clis);
  const profiles = [...new Set(clis.flatMap(({ profile }) => profile || []))].sort();
  const examples = ["Fix the failing test and push a branch."];
  return [
    {
      id: CONDUCTOR_SKILL,
      name: "Conductor",
      description: `Hands a coding job to any runner of the Conductor fleet. ${HOW_TO_CALL}`,
      tags: ["conductor", "fleet"],
      examples,
    },
    ...profiles.map((profile) => {
      const models = new Set(clis.flatMap((cli) => cli.profile === profile ? cli.models : []));
      const offered = models.size > 0 ? ` Models: ${[...models].join(", ")}.` : "";
      return {
        id: PROFILE_PREFIX + profile,
        name: `Conductor: ${profile}`,
        description: `Hands a coding job to a runner with ${profile}.${offered} ${HOW_TO_CALL}`,
        tags: ["conductor", "fleet", "cli", profile],
        examples,
      };
    }),
  ];
}
