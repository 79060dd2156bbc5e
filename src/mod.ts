/**
 * Embeds the server in a Deno program, with skills and hooks of your own.
 *
 * @example
 * ```ts
 * import { createServer, readEnvironment } from "@omniroute-a2a/server";
 *
 * await using server = await createServer({ port: 0, enable: true, env: readEnvironment() });
 * console.log(`The agent card is at ${server.url}/.well-known/agent-card.json`);
 * ```
 *
 * @module
 */

/**
 * The Zod that the server was built with, for a skill's `input` and `output`.
 *
 * @example
 * ```ts
 * import { z } from "@omniroute-a2a/server";
 *
 * export const input = z.object({ to: z.string().default("French") });
 * ```
 */
export { z } from "zod";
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
export {
  type HookAnswer,
  type HookContext,
  type HookRefusal,
  type HookRequest,
  type HookResult,
  type Hooks,
  replaceText,
} from "./routing/mod.ts";
export { createServer, type Server, type ServerOptions } from "./server.ts";
export {
  defineSkill,
  type Skill,
  type SkillContext,
  type SkillRequest,
  type SkillResult,
  type SkillTask,
} from "./skills/mod.ts";
