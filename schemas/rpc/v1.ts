import { z } from "zod";
import { V1AgentCard } from "../card.ts";
import { ClientId, configurationFields, HistoryLength, TaskId } from "./fields.ts";
import { Flag, lenient, numeric, protoEnum } from "./lenient.ts";
import { SendMetadata } from "./metadata.ts";
import { defineMethod } from "./method.ts";
import { DOCS, EXAMPLE_PROMPT, EXAMPLE_WEBHOOK } from "./method_docs.ts";
import {
  V1_STATE_NAMES,
  V1Message,
  V1PushConfig,
  V1SendResult,
  V1StreamEvent,
  V1Task,
  V1TaskPushConfig,
} from "./v1_objects.ts";

export const DEFAULT_PAGE_SIZE = 50;

export const V1SendParams = lenient(z.object({
  message: V1Message,
  configuration: lenient(z.object({
    ...configurationFields,
    returnImmediately: z.boolean().optional().describe("Return as soon as the task exists."),
    taskPushNotificationConfig: V1PushConfig.optional(),
  })).optional().describe("How to run the task, and what to reply with."),
  metadata: SendMetadata.optional(),
})).meta({ id: "V1SendParams", description: "The prompt, and how to route it." });

const pageToken = z.string().optional().describe("`nextPageToken` of the page before.");
const nextPageToken = z.string().describe("Empty on the last page.");

export const V1ListQuery = z.object({
  contextId: ClientId.optional().describe("Only tasks of this conversation."),
  status: protoEnum(V1_STATE_NAMES, 0).optional().describe("Only tasks in this state."),
  statusTimestampAfter: z.iso.datetime({ offset: true }).optional()
    .describe("Only tasks whose status is from this time or later."),
  pageSize: numeric(z.int().min(1).max(100)).optional()
    .describe(`The default is ${DEFAULT_PAGE_SIZE}.`),
  pageToken,
  historyLength: HistoryLength.optional(),
  includeArtifacts: Flag.optional().describe("Whether tasks come with their artifacts."),
});

export const V1PushConfigQuery = z.object({
  pageSize: numeric(z.int().min(0)).optional().describe("Absent or 0 means all."),
  pageToken,
});

const V1TaskPage = z.object({
  tasks: z.array(V1Task).describe("The tasks, the most recently changed first."),
  nextPageToken,
  pageSize: z.int().describe("The size applied. A page of large tasks can hold fewer."),
  totalSize: z.int().describe("All matches, before paging."),
}).meta({ id: "V1TaskPage", description: "A page of tasks." });

export type V1SendParams = z.infer<typeof V1SendParams>;
export type V1ListQuery = z.infer<typeof V1ListQuery>;
export type V1TaskPage = z.infer<typeof V1TaskPage>;

const TaskParams = z.object({ id: TaskId }).meta({
  id: "V1TaskParams",
  description: "Names the task.",
});
const PushConfigParams = lenient(z.object({
  taskId: TaskId,
  id: ClientId.min(1).describe("The config's id."),
})).meta({ id: "V1PushConfigParams", description: "Names the task and its webhook." });

const sendExample = {
  message: { messageId: "m-1", role: "ROLE_USER", parts: [{ text: EXAMPLE_PROMPT }] },
  metadata: { model: "auto", budget: 0.05 },
};
const taskExample = { id: "TASK_ID" };
const webhookExample = { taskId: "TASK_ID", id: EXAMPLE_WEBHOOK.id };

export const V1_METHODS = {
  send: defineMethod({
    name: "SendMessage",
    ...DOCS.send,
    params: V1SendParams,
    result: V1SendResult,
    streams: false,
    example: sendExample,
  }),
  stream: defineMethod({
    name: "SendStreamingMessage",
    ...DOCS.stream,
    params: V1SendParams,
    result: V1StreamEvent,
    streams: true,
    example: sendExample,
  }),
  get: defineMethod({
    name: "GetTask",
    ...DOCS.get,
    params: lenient(z.object({ id: TaskId, historyLength: HistoryLength.optional() }))
      .meta({ id: "V1GetParams", description: "Names the task." }),
    result: V1Task,
    streams: false,
    example: taskExample,
  }),
  list: defineMethod({
    name: "ListTasks",
    ...DOCS.list,
    params: lenient(V1ListQuery).meta({ id: "V1ListParams", description: "Which tasks to list." }),
    result: V1TaskPage,
    streams: false,
    example: { pageSize: 10 },
  }),
  cancel: defineMethod({
    name: "CancelTask",
    ...DOCS.cancel,
    description: `${DOCS.cancel.description} One that was cancelled before is returned as it is.`,
    params: TaskParams,
    result: V1Task,
    streams: false,
    example: taskExample,
  }),
  subscribe: defineMethod({
    name: "SubscribeToTask",
    ...DOCS.subscribe,
    description: `${DOCS.subscribe.description} One that has ended is -32004.`,
    params: TaskParams,
    result: V1StreamEvent,
    streams: true,
    example: taskExample,
  }),
  setWebhook: defineMethod({
    name: "CreateTaskPushNotificationConfig",
    ...DOCS.setWebhook,
    params: V1TaskPushConfig,
    result: V1TaskPushConfig,
    streams: false,
    example: { taskId: "TASK_ID", ...EXAMPLE_WEBHOOK },
  }),
  getWebhook: defineMethod({
    name: "GetTaskPushNotificationConfig",
    ...DOCS.getWebhook,
    params: PushConfigParams,
    result: V1TaskPushConfig,
    streams: false,
    example: webhookExample,
  }),
  listWebhooks: defineMethod({
    name: "ListTaskPushNotificationConfigs",
    ...DOCS.listWebhooks,
    params: lenient(V1PushConfigQuery.extend({ taskId: TaskId }))
      .meta({ id: "V1ListPushConfigsParams", description: "Names the task, and the page." }),
    result: z.object({
      configs: z.array(V1TaskPushConfig)
        .describe("The task's webhooks, oldest first."),
      nextPageToken,
    })
      .meta({ id: "V1PushConfigPage", description: "A page of webhooks." }),
    streams: false,
    example: { taskId: "TASK_ID" },
  }),
  deleteWebhook: defineMethod({
    name: "DeleteTaskPushNotificationConfig",
    ...DOCS.deleteWebhook,
    params: PushConfigParams,
    result: z.strictObject({}).meta({
      id: "V1Empty",
      description: "Nothing: the webhook is gone.",
    }),
    streams: false,
    example: webhookExample,
  }),
  extendedCard: defineMethod({
    name: "GetExtendedAgentCard",
    ...DOCS.extendedCard,
    params: z.object({}).meta({ id: "V1ExtendedCardParams", description: "There are no params." }),
    result: V1AgentCard,
    streams: false,
    example: {},
  }),
};
