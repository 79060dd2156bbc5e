import { z } from "zod";

export const taskSections = {
  tasks: z.strictObject({
    ttlMinutes: z.number().positive().max(525_600).default(5).describe(
      "An unfinished task fails after this long with no progress. A finished one is deleted " +
        "twice this long after its last change.",
    ),
    toolMinutes: z.number().positive().max(525_600).default(1_440)
      .describe("A task waits this long for the results of its tool calls."),
    contextMinutes: z.number().positive().max(525_600).default(60)
      .describe("A conversation remembers its turns for this long after the last."),
    sweepSeconds: z.number().positive().default(60)
      .describe("How often expired tasks and conversations are cleared."),
    shutdownGraceSeconds: z.number().nonnegative().default(20)
      .describe("How long running tasks may go on after SIGTERM before they are failed."),
  }).prefault({}).describe("How long tasks and conversations live."),
  log: z.strictObject({
    level: z.enum(["debug", "info", "warn", "error"]).default("info")
      .describe("The least severe level to write. At `debug`, every completed task is logged."),
  }).prefault({}).describe("Structured logs, written to standard error."),
};
