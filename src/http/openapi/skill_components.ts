import type { z } from "zod";
import type { Skill } from "../../skills/mod.ts";
import { type JsonSchema, toJsonSchema } from "./json_schemas.ts";

type Components = Record<string, JsonSchema>;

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

/**
 * Each skill's schemas, and the index `Skills`. Zod's own converter is used because an embedder's
 * schemas may be recursive, or reuse our ids, and the OpenAPI generator copes with neither.
 */
export function skillComponents(skills: readonly Skill[]): Components {
  const components: Components = {};
  const index: Components = {};
  for (const skill of skills) {
    const publish = (side: "input" | "output"): JsonSchema => {
      const name = componentName("Skill", skill.id, side);
      Object.assign(components, hoist(name, skill[side]));
      return { $ref: refTo(name) };
    };
    const sides = { input: publish("input"), output: publish("output") };
    index[skill.id] = objectOf(sides, skill.description);
  }
  const description = "Each skill by its id. `input` is the `metadata` of a request, and " +
    "`output` that of its result.";
  return { Skills: objectOf(index, description), ...components };
}
