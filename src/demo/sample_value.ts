import type { Metadata } from "../core/mod.ts";

const DEEPEST = 8;

function asSchema(value: unknown): Metadata {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** A value that fits a plain JSON Schema, for a simulated model to use. */
export function sampleValue(given: unknown, depth = 0): unknown {
  const schema = asSchema(given);
  const [suggested] = [schema.const, schema.default, schema.examples, schema.enum].flat()
    .filter((value) => value !== undefined);
  if (suggested !== undefined) return suggested;
  if (depth > DEEPEST) return null;
  const [variant] = [schema.anyOf ?? schema.oneOf].flat();
  if (variant) return sampleValue(variant, depth + 1);
  switch ([schema.type].flat()[0]) {
    case "string":
      return "example";
    case "integer":
    case "number":
      return schema.minimum ?? 1;
    case "boolean":
      return true;
    case "null":
      return null;
    case "array":
      return [sampleValue(schema.items, depth + 1)];
    default:
      return Object.fromEntries(
        Object.entries(asSchema(schema.properties))
          .map(([name, inner]) => [name, sampleValue(inner, depth + 1)]),
      );
  }
}
