import { AgentError, SetupError } from "../core/mod.ts";
import type { Skill } from "./skill.ts";

/** The skills of one server. The card, the status route and the OpenAPI document all read it. */
export class SkillRegistry {
  readonly #byId: ReadonlyMap<string, Skill>;
  readonly #defaultId: string;

  /** A later skill replaces an earlier one with the same id. */
  constructor(skills: readonly Skill[], defaultId: string) {
    this.#byId = new Map(skills.map((skill) => [skill.id, skill]));
    this.#defaultId = defaultId;
    if (!this.#byId.has(defaultId)) {
      throw new SetupError(`defaultSkill "${defaultId}" is not one of: ${this.#ids()}`);
    }
  }

  get all(): Skill[] {
    return [...this.#byId.values()];
  }

  get(id: string = this.#defaultId): Skill {
    const skill = this.#byId.get(id) ?? this.#byId.get(id.trim().toLowerCase());
    if (skill) return skill;
    throw new AgentError("unknown-skill", `Unknown skill: ${id}. The skills are: ${this.#ids()}`);
  }

  #ids(): string {
    return [...this.#byId.keys()].join(", ");
  }
}
