import { AgentError, SetupError } from "../core/mod.ts";
import type { Skill } from "./skill.ts";

/** The skills of one server. The card, the status route and the OpenAPI document all read it. */
export class SkillRegistry {
  readonly #byId = new Map<string, Skill>();
  readonly #defaultId: string;

  constructor(defaultId: string) {
    this.#defaultId = defaultId;
  }

  /** A later skill replaces an earlier one with the same id. The default must be among them. */
  register(skills: readonly Skill[]): void {
    for (const skill of skills) this.#byId.set(skill.id, skill);
    if (!this.#byId.has(this.#defaultId)) {
      throw new SetupError(`defaultSkill "${this.#defaultId}" is not one of: ${this.#ids()}`);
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
