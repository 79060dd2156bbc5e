// A provider's JSON is read without a schema, since all of them add and bend fields.
import { isObject, type Metadata } from "../core/mod.ts";

export function asCount(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

export function nonEmpty(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** The objects in `value`, if it is a list. */
export function listObjects(value: unknown): Metadata[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Gives `undefined` for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
