import type { Metadata } from "./content.ts";

/** Whether `value` is what JSON calls an object: neither a list nor null. */
export function isObject(value: unknown): value is Metadata {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
