import { z } from "zod";

function isUntidy(fields: object): boolean {
  for (const key in fields) if (key.includes("_") || Reflect.get(fields, key) === null) return true;
  return false;
}

function tidy(fields: unknown): unknown {
  if (typeof fields !== "object" || fields === null || Array.isArray(fields)) return fields;
  if (!isUntidy(fields)) return fields;
  return Object.fromEntries(
    Object.entries(fields)
      // A part's `data` is any JSON value, so there null is a value.
      .filter(([key, value]) => value !== null || key === "data")
      .map(([key, value]) => [key.replaceAll(/_([a-z])/g, (_, c) => c.toUpperCase()), value]),
  );
}

/**
 * Lets an object's own fields be spelled in snake_case, and be null when unset, as protobuf JSON
 * allows. Values are not entered, so `metadata` and `data` stay as they were sent.
 */
export function lenient<Schema extends z.ZodType>(object: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess(tidy, object);
}

/** Protobuf JSON and query strings may carry a number as text. */
export function numeric<Schema extends z.ZodType>(number: Schema): z.ZodPreprocess<Schema> {
  const read = (value: unknown): unknown =>
    typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
  return z.preprocess(read, number);
}

/** Query strings carry a boolean as text. */
export const Flag = z.preprocess(
  (value) => typeof value === "string" ? z.stringbool().safeParse(value).data ?? value : value,
  z.boolean(),
);

/** Protobuf JSON may carry an enum as its number: the place of its name, counted from `first`. */
export function protoEnum<const Names extends readonly [string, ...string[]]>(
  names: Names,
  first: number,
): z.ZodPreprocess<z.ZodEnum<z.core.util.ToEnum<Names[number]>>> {
  const read = (value: unknown): unknown =>
    typeof value === "number" ? names[value - first] ?? value : value;
  return z.preprocess(read, z.enum(names));
}
