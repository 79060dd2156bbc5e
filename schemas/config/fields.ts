import { z } from "zod";

/** A whole number above 0, with its default. */
export function positive(value: number, description: string): z.ZodDefault<z.ZodInt> {
  return z.int().positive().default(value).describe(description);
}
