import { z } from "zod";
import { TaskInput } from "../../schemas/skills/task_input.ts";
import { AgentError, isFile, type Message, type Metadata, validate } from "../core/mod.ts";
import type { Config } from "../config/mod.ts";
import { refuseNearMisses, type Skill, type SkillRequest } from "../skills/mod.ts";
import type { TaskRequest } from "./request.ts";
import type { Task } from "./task.ts";

/** A request that has passed every check, as the skill and as the engine read it. */
export interface Admitted {
  asked: SkillRequest;
  settings: TaskInput;
}

interface InputRules {
  schema: z.ZodType;
  /** The keys that the skill declares. */
  keys: ReadonlySet<string>;
  /** Those, and the keys that every skill takes. */
  known: ReadonlySet<string>;
}

const Settings = z.compile(TaskInput);
const rulesBySkill = new WeakMap<Skill, InputRules>();

function compileRules({ input }: Skill): InputRules {
  const keys = new Set(input instanceof z.ZodObject ? Object.keys(input.shape) : []);
  const known = new Set([...keys, "skill", ...Object.keys(TaskInput.shape)]);
  return { schema: z.compile(input), keys, known };
}

/** Checks `task`, which `request` has just made or added to, before any of it is stored. */
export function admit(
  skill: Skill,
  { history: messages, input: metadata = {} }: Pick<Task, "history" | "input">,
  { caller, baseUrl, conversational, metadata: newMetadata = {} }: TaskRequest,
  { limits }: Config,
): Admitted {
  const message = messages.at(-1);
  if (!message) throw new AgentError("invalid-params", "Invalid params: there is no message");
  checkMessageCounts(messages, limits);
  if (!skill.inputModes && messages.some(({ parts }) => parts.some(isFile))) {
    throw new AgentError("unsupported-content", `The skill ${skill.id} takes no files`);
  }
  const rules = rulesBySkill.getOrInsertComputed(skill, compileRules);
  refuseNearMisses(newMetadata, rules.known, "metadata");
  const input = validate(rules.schema, metadata, "metadata");
  const settings = validate(Settings, withoutOwnBudget(metadata, rules), "metadata");
  const asked = { input, newMetadata, message, messages, caller, baseUrl, conversational };
  skill.check?.(asked);
  return { asked, settings };
}

/** A skill may declare a `budget` that is no sum of money, such as "cheap". */
function withoutOwnBudget(metadata: Metadata, { keys }: InputRules): Metadata {
  const isOwn = keys.has("budget") && Number.isNaN(Number(metadata.budget ?? 0));
  return isOwn ? { ...metadata, budget: undefined } : metadata;
}

export function checkMessageCounts(messages: readonly Message[], limits: Config["limits"]): void {
  if (messages.length > limits.messages) throw overLimit("messages", limits.messages);
  if (messages.some(({ parts }) => parts.length > limits.parts)) {
    throw overLimit("parts", limits.parts);
  }
}

function overLimit(name: string, limit: number): AgentError {
  return new AgentError("too-large", `Too many ${name}: the limit limits.${name} is ${limit}`);
}
