// For bodies that pass through, and so are read without a schema.
import type { Metadata } from "../core/mod.ts";

export function isObject(value: unknown): value is Metadata {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `value` if it is an object, and an empty one if not. */
export function asObject(value: unknown): Metadata {
  return isObject(value) ? value : {};
}

/** The objects in `value`, if it is a list. */
export function listObjects(value: unknown): Metadata[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The object that `json` holds, if it holds one. */
export function parseObject(json: string): Metadata | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
