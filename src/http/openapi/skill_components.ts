import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { ResultMetadata, SendMetadata } from "../../../schemas/rpc/metadata.ts";
import type { Skill } from "../../skills/mod.ts";
import { type JsonSchema, toJsonSchema } from "./json_schemas.ts";

type Components = Record<string, JsonSchema>;
type Side = "input" | "output";

const ROUTING_SKILL = "smart-routing";

const SIDES: Record<Side, string> = {
  input: "The `metadata` that it takes.",
  output: "The `metadata` of its result.",
};

/** What a dialect puts in `metadata` beside the skill's own fields. */
const ADDED_FIELDS: Record<Side, Components> = {
  input: {
    skill: { type: "string", description: "In standard A2A: the id of the skill to run." },
  },
  output: {
    error: {
      type: "string",
      description: "On an OmniRoute stream's last event: why the task did not complete.",
    },
  },
};

/** Component names are limited to a few characters, and an embedder's ids are not. */
function componentName(...parts: string[]): string {
  return parts.join(".").replaceAll(/[^\w.-]/g, (unfit) => `_${unfit.charCodeAt(0)}_`);
}

function refTo(name: string): string {
  return `#/components/schemas/${name}`;
}

/** `schema` as the component `name`, and each of its `$defs` as one beneath that name. */
function hoist(name: string, schema: z.ZodType): Components {
  const relink = (key: string, value: unknown): unknown => {
    if (key !== "$ref" || typeof value !== "string") return value;
    return refTo(value === "#" ? name : componentName(name, value.replace("#/$defs/", "")));
  };
  const relinked: JsonSchema = JSON.parse(JSON.stringify(toJsonSchema(schema), relink));
  const { $schema: _draft, $defs = {}, ...root } = relinked;
  const defs = Object.entries($defs).map(([id, def]) => [componentName(name, id), def]);
  return { [name]: root, ...Object.fromEntries(defs) };
}

function objectOf(properties: Components, description: string): JsonSchema {
  return { type: "object", description, properties, required: Object.keys(properties) };
}

/** The fields of a skill's schema, through its reference and in each of its variants. */
function listFields(
  schema: JsonSchema | undefined,
  components: Components,
): [string, JsonSchema][] {
  if (!schema) return [];
  const target = schema.$ref ? components[schema.$ref.replace(refTo(""), "")] : schema;
  const variants = target?.anyOf ?? target?.oneOf ?? [];
  return [target, ...variants].flatMap((shape) => Object.entries(shape?.properties ?? {}))
    .map(([name, field]) => [name, typeof field === "boolean" ? {} : field]);
}

/**
 * `metadata` with the routing skill's fields, all optional. Where another skill has a field of the
 * same name and another type, either type is allowed, so that the schema stays true.
 */
function typeMetadata(
  { description }: z.ZodType,
  side: Side,
  skills: readonly Skill[],
  components: Components,
): JsonSchema {
  const find = (id: string) => listFields(components[componentName("Skill", id, side)], components);
  const all = [...find(ROUTING_SKILL), ...Object.entries(ADDED_FIELDS[side])];
  const others = skills.filter(({ id }) => id !== ROUTING_SKILL).flatMap(({ id }) => find(id));
  const properties = all.map(([name, field]) => {
    const rivals = others.filter(([other, rival]) => other === name && !isAlike(field, rival));
    const anyOf = [field, ...rivals.map(([, rival]) => rival)];
    return [name, rivals.length > 0 ? { description: field.description, anyOf } : field];
  });
  return {
    // Every dialect takes null for no metadata.
    type: side === "input" ? ["object", "null"] : "object",
    ...(description && { description }),
    properties: Object.fromEntries(properties),
    additionalProperties: true,
  };
}

function isAlike(a: JsonSchema, b: JsonSchema): boolean {
  return isDeepStrictEqual({ ...a, description: "" }, { ...b, description: "" });
}

/**
 * Each skill's schemas, the index `Skills`, and a send's typed `metadata`. Zod's own converter is
 * used because an embedder's schemas may be recursive, or reuse our ids, and the OpenAPI generator
 * copes with neither.
 */
export function skillComponents(skills: readonly Skill[]): Components {
  const components: Components = {};
  const index: Components = {};
  for (const skill of skills) {
    const publish = (side: Side): JsonSchema => {
      const name = componentName("Skill", skill.id, side);
      Object.assign(components, hoist(name, skill[side]));
      return { $ref: refTo(name), description: SIDES[side] };
    };
    const sides = { input: publish("input"), output: publish("output") };
    index[skill.id] = objectOf(sides, skill.description);
  }
  const description = "Each skill by its id. `input` is the `metadata` of a request, and " +
    "`output` that of its result.";
  return {
    Skills: objectOf(index, description),
    SendMetadata: typeMetadata(SendMetadata, "input", skills, components),
    ResultMetadata: typeMetadata(ResultMetadata, "output", skills, components),
    ...components,
  };
}
