/**
 * Embeds the server in a program, with skills of your own. See docs/skills.md.
 *
 * @module
 */

export type { ConfigInput } from "../schemas/config/mod.ts";
export {
  AgentError,
  type Artifact,
  type Caller,
  type Clock,
  type Message,
  type Part,
  readEnvironment,
  SetupError,
  textOf,
  textPart,
} from "./core/mod.ts";
export { createServer, type Server, type ServerOptions } from "./server.ts";
export {
  defineSkill,
  type Skill,
  type SkillContext,
  type SkillRequest,
  type SkillResult,
  type SkillTask,
} from "./skills/mod.ts";
