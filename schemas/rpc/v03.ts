import { z } from "zod";
import { V03AgentCard } from "../card.ts";
import { ClientId, configurationFields, HistoryLength, SkillMetadata, TaskId } from "./fields.ts";
import { lenient } from "./lenient.ts";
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
  })).optional(),
  metadata: SkillMetadata.optional(),
})).meta({ id: "V03SendParams" });

export type V03SendParams = z.infer<typeof V03SendParams>;

const TaskParams = z.object({ id: TaskId }).meta({ id: "V03TaskParams" });

const sendExample = {
  message: {
    kind: "message",
    messageId: "m-1",
    role: "user",
    parts: [{ kind: "text", text: EXAMPLE_PROMPT }],
  },
  metadata: { model: "auto" },
};
const taskExample = { id: "TASK_ID" };
const webhookExample = { ...taskExample, pushNotificationConfigId: EXAMPLE_WEBHOOK.id };

export const V03_METHODS = {
  send: defineMethod({
    name: "message/send",
    ...DOCS.send,
    params: V03SendParams,
    result: z.discriminatedUnion("kind", [V03Task, V03Message]).meta({ id: "V03SendResult" }),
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
      .meta({ id: "V03GetParams" }),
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
    })).meta({ id: "V03GetPushConfigParams" }),
    result: V03TaskPushConfig,
    streams: false,
    example: webhookExample,
  }),
  listWebhooks: defineMethod({
    name: "tasks/pushNotificationConfig/list",
    ...DOCS.listWebhooks,
    params: TaskParams,
    result: z.array(V03TaskPushConfig).meta({ id: "V03PushConfigList" }),
    streams: false,
    example: taskExample,
  }),
  deleteWebhook: defineMethod({
    name: "tasks/pushNotificationConfig/delete",
    ...DOCS.deleteWebhook,
    params: lenient(z.object({ id: TaskId, pushNotificationConfigId: ClientId.min(1) }))
      .meta({ id: "V03DeletePushConfigParams" }),
    result: z.null(),
    streams: false,
    example: webhookExample,
  }),
  extendedCard: defineMethod({
    name: "agent/getAuthenticatedExtendedCard",
    ...DOCS.extendedCard,
    params: z.object({}).meta({ id: "V03ExtendedCardParams" }),
    result: V03AgentCard,
    streams: false,
    example: {},
  }),
};
