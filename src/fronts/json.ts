// For bodies that pass through, and so are read without a schema.
import { isObject, type Metadata } from "../core/mod.ts";
import { listObjects, parseJson } from "../providers/mod.ts";

export { listObjects };

/** `value` if it is an object, and an empty one if not. */
export function asObject(value: unknown): Metadata {
  return isObject(value) ? value : {};
}

/** The object that `json` holds, if it holds one. */
export function parseObject(json: string): Metadata | undefined {
  const value = parseJson(json);
  return isObject(value) ? value : undefined;
}
