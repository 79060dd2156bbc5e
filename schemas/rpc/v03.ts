import { z } from "zod";
import { V03AgentCard } from "../card.ts";
import { ClientId, configurationFields, HistoryLength, TaskId } from "./fields.ts";
import { lenient } from "./lenient.ts";
import { SendMetadata } from "./metadata.ts";
import { defineMethod } from "./method.ts";
import { DOCS, EXAMPLE_PROMPT, EXAMPLE_WEBHOOK } from "./method_docs.ts";
import {
  V03IncomingMessage,
  V03Message,
  V03PushConfig,
  V03StreamEvent,
  V03Task,
  V03TaskPushConfig,
} from "./v03_objects.ts";

export const V03SendParams = lenient(z.object({
  message: V03IncomingMessage,
  configuration: lenient(z.object({
    ...configurationFields,
    blocking: z.boolean().optional().describe("False returns as soon as the task exists."),
    pushNotificationConfig: V03PushConfig.optional(),
  })).optional().describe("How to run the task, and what to reply with."),
  metadata: SendMetadata.optional(),
})).meta({ id: "V03SendParams", description: "The prompt, and how to route it." });

export type V03SendParams = z.infer<typeof V03SendParams>;

const TaskParams = z.object({ id: TaskId }).meta({
  id: "V03TaskParams",
  description: "Names the task.",
});

const sendExample = {
  message: {
    kind: "message",
    messageId: "m-1",
    role: "user",
    parts: [{ kind: "text", text: EXAMPLE_PROMPT }],
  },
  metadata: { model: "auto", budget: 0.05 },
};
const taskExample = { id: "TASK_ID" };
const webhookExample = { ...taskExample, pushNotificationConfigId: EXAMPLE_WEBHOOK.id };

export const V03_METHODS = {
  send: defineMethod({
    name: "message/send",
    ...DOCS.send,
    params: V03SendParams,
    result: z.discriminatedUnion("kind", [V03Task, V03Message]).meta({
      id: "V03SendResult",
      description: "The task, or a message from a skill that makes none.",
    }),
    streams: false,
    example: sendExample,
  }),
  stream: defineMethod({
    name: "message/stream",
    ...DOCS.stream,
    params: V03SendParams,
    result: V03StreamEvent,
    streams: true,
    example: sendExample,
  }),
  get: defineMethod({
    name: "tasks/get",
    ...DOCS.get,
    params: lenient(z.object({ id: TaskId, historyLength: HistoryLength.optional() }))
      .meta({ id: "V03GetParams", description: "Names the task." }),
    result: V03Task,
    streams: false,
    example: taskExample,
  }),
  cancel: defineMethod({
    name: "tasks/cancel",
    ...DOCS.cancel,
    params: TaskParams,
    result: V03Task,
    streams: false,
    example: taskExample,
  }),
  subscribe: defineMethod({
    name: "tasks/resubscribe",
    ...DOCS.subscribe,
    description: `${DOCS.subscribe.description} For one that has ended, the snapshot is all.`,
    params: TaskParams,
    result: V03StreamEvent,
    streams: true,
    example: taskExample,
  }),
  setWebhook: defineMethod({
    name: "tasks/pushNotificationConfig/set",
    ...DOCS.setWebhook,
    params: V03TaskPushConfig,
    result: V03TaskPushConfig,
    streams: false,
    example: { taskId: "TASK_ID", pushNotificationConfig: EXAMPLE_WEBHOOK },
  }),
  getWebhook: defineMethod({
    name: "tasks/pushNotificationConfig/get",
    ...DOCS.getWebhook,
    params: lenient(z.object({
      id: TaskId,
      pushNotificationConfigId: ClientId.optional().describe("Absent means the first."),
    })).meta({ id: "V03GetPushConfigParams", description: "Names the task and its webhook." }),
    result: V03TaskPushConfig,
    streams: false,
    example: webhookExample,
  }),
  listWebhooks: defineMethod({
    name: "tasks/pushNotificationConfig/list",
    ...DOCS.listWebhooks,
    params: TaskParams,
    result: z.array(V03TaskPushConfig).meta({
      id: "V03PushConfigList",
      description: "The task's webhooks, oldest first.",
    }),
    streams: false,
    example: taskExample,
  }),
  deleteWebhook: defineMethod({
    name: "tasks/pushNotificationConfig/delete",
    ...DOCS.deleteWebhook,
    params: lenient(z.object({
      id: TaskId,
      pushNotificationConfigId: ClientId.min(1)
        .describe("The config's id."),
    }))
      .meta({ id: "V03DeletePushConfigParams", description: "Names the task and its webhook." }),
    result: z.null().describe("Nothing: the webhook is gone."),
    streams: false,
    example: webhookExample,
  }),
  extendedCard: defineMethod({
    name: "agent/getAuthenticatedExtendedCard",
    ...DOCS.extendedCard,
    params: z.object({}).meta({ id: "V03ExtendedCardParams", description: "There are no params." }),
    result: V03AgentCard,
    streams: false,
    example: {},
  }),
};
