import { z } from "zod";

export const providerSections = {
  providers: z.record(z.string(), z.unknown()).optional(),
  timeouts: z.strictObject({
    firstTokenMs: z.int().positive().default(120_000),
    idleMs: z.int().positive().default(60_000),
    totalMs: z.int().positive().default(600_000),
  }).prefault({}),
};
