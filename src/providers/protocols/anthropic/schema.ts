// Anthropic enforces only a subset of JSON Schema, and refuses the rest. As in its SDK, what it
// refuses moves to the description, where the model still reads it.
import { isObject, type Metadata } from "../../../core/mod.ts";

const KEPT = new Set(["type", "title", "required", "$ref", "enum", "const"]);
const DROPPED = new Set(["description", "$schema", "$id", "additionalProperties"]);
const SCHEMA_MAPS = new Set(["properties", "$defs", "definitions"]);
const SCHEMA_LISTS = new Set(["anyOf", "oneOf", "allOf"]);
const FORMATS = /^(date-time|time|date|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;

function isKept(keyword: string, value: unknown): boolean {
  if (keyword === "format") return FORMATS.test(String(value));
  if (keyword === "minItems") return value === 0 || value === 1;
  return KEPT.has(keyword);
}

function adaptAny(schema: unknown): unknown {
  return isObject(schema) ? adaptSchema(schema) : schema;
}

export function adaptSchema(schema: Metadata): Metadata {
  const adapted: Metadata = {};
  const notes: string[] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    if (isKept(keyword, value)) adapted[keyword] = value;
    else if (SCHEMA_MAPS.has(keyword) && isObject(value)) {
      const entries = Object.entries(value).map(([name, inner]) => [name, adaptAny(inner)]);
      adapted[keyword] = Object.fromEntries(entries);
    } else if (SCHEMA_LISTS.has(keyword) && Array.isArray(value)) {
      adapted[keyword === "oneOf" ? "anyOf" : keyword] = value.map(adaptAny);
    } else if (keyword === "items" && isObject(value)) adapted.items = adaptSchema(value);
    else if (!DROPPED.has(keyword)) notes.push(`${keyword}: ${JSON.stringify(value)}`);
  }
  if ([schema.type].flat().includes("object") || schema.properties) {
    adapted.type ??= "object";
    adapted.properties ??= {};
    adapted.additionalProperties = false;
  }
  const description = [schema.description, notes.length > 0 && `{${notes.join(", ")}}`]
    .filter(Boolean).join("\n\n");
  return description === "" ? adapted : { ...adapted, description };
}

/** A tool's schema must be an object's, with no choice at its root. */
export function adaptToolSchema(schema: Metadata, strict: boolean | undefined): Metadata {
  const { anyOf, oneOf, allOf, ...rest } = schema;
  const object: Metadata = { ...rest, type: "object" };
  if (anyOf || oneOf || allOf) {
    object.description = `${rest.description ?? ""} ${JSON.stringify({ anyOf, oneOf, allOf })}`;
  }
  return strict ? adaptSchema(object) : object;
}
