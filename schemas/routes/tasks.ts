import { z } from "zod";
import { OmniCancelResult, OmniState, OmniTask, OmniTaskResult } from "../rpc/omniroute.ts";
import { defineRoute, errorReply, jsonReply } from "./contract.ts";

export const LARGEST_TASK_PAGE = 200;

const TaskId = z.object({
  id: z.string().meta({ description: "The task's id.", example: "TASK_ID" }),
});

/** A query parameter that is present but empty, as forms and templates send it, is unset. */
function blankAsUnset<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> {
  const tidy = (value: unknown): unknown =>
    typeof value === "string" ? value.trim().toLowerCase() || undefined : value;
  return z.preprocess(tidy, schema);
}

export const listTasksRoute = defineRoute({
  method: "get",
  path: "/api/a2a/tasks",
  "x-access": "tasks",
  operationId: "listTasks",
  tags: ["Tasks"],
  summary: "List tasks",
  description: "Newest first, and also while A2A is off. A page ends early when it reaches " +
    "`limits.listPageBytes`, so add the number of tasks received to `offset` for the next.",
  request: {
    query: z.object({
      state: blankAsUnset(OmniState.optional()).describe("Only tasks in this state."),
      skill: z.string().trim().max(200).regex(/^[^\0]*$/).optional()
        .describe("Only tasks of this skill."),
      limit: blankAsUnset(z.coerce.number().int().default(50))
        .meta({ description: `Kept between 1 and ${LARGEST_TASK_PAGE}.`, example: 20 }),
      offset: blankAsUnset(z.coerce.number().int().default(0))
        .describe("How many tasks to skip."),
    }),
  },
  responses: {
    200: jsonReply(
      z.object({
        tasks: z.array(OmniTask).describe("The tasks, newest first."),
        total: z.int()
          .describe("All matches, before paging."),
        limit: z.int()
          .describe("The page size that was applied."),
        offset: z.int()
          .describe("How many tasks were skipped."),
      })
        .meta({ id: "TaskPage" }),
      "A page of the tasks that the caller may see.",
    ),
  },
});

const missing = errorReply("The task is unknown, has expired or is someone else's.");

export const getTaskRoute = defineRoute({
  method: "get",
  path: "/api/a2a/tasks/{id}",
  "x-access": "tasks",
  operationId: "getTask",
  tags: ["Tasks"],
  summary: "Read a task",
  description: "The task with its input, events, artifacts and metadata, whatever dialect made it.",
  request: { params: TaskId },
  responses: { 200: jsonReply(OmniTaskResult, "The task."), 404: missing },
});

export const cancelTaskRoute = defineRoute({
  method: "post",
  path: "/api/a2a/tasks/{id}/cancel",
  "x-access": "tasks",
  operationId: "cancelTask",
  tags: ["Tasks"],
  summary: "Cancel a task",
  description: "Aborts the provider call. What was used until then is still billed.",
  request: { params: TaskId },
  responses: {
    200: jsonReply(OmniCancelResult, "The task is cancelled."),
    400: errorReply("The task had already finished."),
    404: missing,
  },
});
