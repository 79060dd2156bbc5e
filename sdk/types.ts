import type { components } from "./generated/api.ts";

/** Every named shape of the API, such as `Schemas["OmniTask"]`. */
export type Schemas = components["schemas"];

/** The input and output of each skill that the server ships with, by id. */
export type BuiltInSkills = Schemas["Skills"];

/** What `Skills` must look like: an input and an output type for each id. */
export type SkillTypes<Skills> = { [Id in keyof Skills]: { input: unknown; output: unknown } };

/** Takes any id and any input, for programs that learn of skills only when they run. */
export type UntypedSkills = Record<string, { input: JsonObject; output: JsonObject }>;

export type JsonObject = Record<string, unknown>;

/** `Value`, or nothing at all if it has no required field. */
export type OptionalIfEmpty<Value> = Record<never, never> extends Value ? [Value?] : [Value];

/** Names a skill and gives its input, which is required if any of its fields is. */
export type SkillChoice<Id, Input> =
  & {
    /** The skill to run. With none, the server's default runs. */
    skill?: Id | undefined;
  }
  & (Record<never, never> extends Input ? { metadata?: Input | undefined } : { metadata: Input });
