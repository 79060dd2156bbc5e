import { z } from "zod";

/** The keys of `metadata` that hold for every skill. */
export const TaskInput = z.object({
  budget: z.number().nonnegative().nullish()
    .describe(
      "The most this task may cost over all its rounds, in USD. 0 allows free targets only.",
    ),
  allow_restart: z.boolean().nullish().describe(
    "Lets a stream take text back with `append: false` when a provider breaks off. Without it, " +
      "the task then fails.",
  ),
});
export type TaskInput = z.output<typeof TaskInput>;
