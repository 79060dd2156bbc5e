import { z } from "zod";
import { type Environment, fillVariables, readSecretFile } from "../core/mod.ts";
import { didYouMean, fault, pathTo, sameName, suggest } from "./fault.ts";

type Schema = z.core.$ZodType;

const FILE = /^\$\{\s*file:(?!-)([^}]+)\}$/;

function expand(text: string, path: string, env: Environment): string {
  const file = FILE.exec(text.trim())?.[1]?.trim();
  if (file) return readSecretFile(file, path);
  if (/(?<!\$)\$\{\s*file:(?!-)/.test(text)) {
    throw fault(path, "${file:…} must be the whole value.");
  }
  return fillVariables(text, (name) => Object.hasOwn(env, name) ? env[name] : undefined, (name) => {
    const advice = didYouMean(name, Object.keys(env)) || "Set it, or add it to .env.";
    return fault(path, `the variable ${name} is not set. ${advice}`);
  });
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The schema that says what `value` should look like, past defaults and unions. */
function shapeFor(schema: Schema, value: unknown): Schema {
  if (schema instanceof z.ZodPipe) return shapeFor(schema.in, value);
  if (schema instanceof z.ZodUnion) {
    const fitting = schema.options.map((option) => shapeFor(option, value))
      .filter((option) => option instanceof z.ZodObject === isMapping(value));
    return fitting.length === 1 && fitting[0] ? fitting[0] : z.unknown();
  }
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault || schema instanceof z.ZodNullable;
  return wraps ? shapeFor(schema.unwrap(), value) : schema;
}

function tidyScalar(schema: Schema, text: string): unknown {
  if (schema instanceof z.ZodEnum) {
    return schema.options.find((option) => sameName(String(option), text)) ?? text;
  }
  if (schema instanceof z.ZodNumber && /^-?\d+(_\d{3})*(\.\d+)?$/.test(text)) {
    return Number(text.replaceAll("_", ""));
  }
  if (schema instanceof z.ZodBoolean && /^(true|yes|on|false|no|off)$/i.test(text)) {
    return /^(true|yes|on)$/i.test(text);
  }
  return text;
}

export function tidyMapping(
  schema: z.ZodObject | z.ZodRecord,
  value: unknown,
  path = "",
  env?: Environment,
): Record<string, unknown> {
  if (!isMapping(value)) throw fault(path, "expected an object.");
  const entries = new Map<string, unknown>();
  for (const [typed, item] of Object.entries(value)) {
    const key = typed.trim();
    const at = pathTo(path, key);
    if (entries.has(key)) throw fault(at, "is given twice.");
    if (schema instanceof z.ZodRecord) {
      // An empty entry is `{}`, but a null in free-form JSON is meant.
      const given = schema.valueType instanceof z.ZodUnknown ? item : item ?? {};
      entries.set(key, tidy(schema.valueType, given, at, env));
    } else if (!Object.hasOwn(schema.shape, key)) {
      // A slip in the punctuation can turn a secret into a key.
      const shown = /^[\w$-]{0,24}$/.test(key) ? at : pathTo(path, `${key.slice(0, 7)}…`);
      throw fault(shown, `unknown key. ${suggest(key, Object.keys(schema.shape))}`);
    } else if (item !== null && item !== undefined) {
      entries.set(key, tidy(schema.shape[key], item, at, env));
    }
  }
  return Object.fromEntries(entries);
}

/**
 * Turns a config as it was typed into what `schema` expects: variables filled in, spaces trimmed,
 * empty keys dropped, and quoted numbers, letter case and one item for a list put right.
 * Without `env`, no variable or file is read.
 */
export function tidy(declared: Schema, value: unknown, path: string, env?: Environment): unknown {
  const schema = shapeFor(declared, value);
  if (schema instanceof z.ZodArray && !isMapping(value)) {
    return [value].flat().map((item, at) => tidy(schema.element, item, pathTo(path, at), env));
  }
  if ((schema instanceof z.ZodObject || schema instanceof z.ZodRecord) && isMapping(value)) {
    return tidyMapping(schema, value, path, env);
  }
  if (typeof value !== "string") return value;
  return tidyScalar(schema, (env ? expand(value, path, env) : value).trim());
}
