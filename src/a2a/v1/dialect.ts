import { V1_METHODS as METHODS } from "../../../schemas/rpc/v1.ts";
import type { V1SendResult, V1StreamEvent } from "../../../schemas/rpc/v1_objects.ts";
import { AgentError, type Caller } from "../../core/mod.ts";
import { isFinal, type Task, type Tasks } from "../../tasks/mod.ts";
import { byName, type Dialect, resultFrame, streaming, unary } from "../method.ts";
import {
  checkSendKeys,
  follow,
  send,
  type StandardServices,
  stream,
} from "../standard/operations.ts";
import { decodeSend, decodeWebhook, encodeTask, encodeWebhook, EVENTS } from "./codec.ts";
import { rpcError } from "./errors.ts";
import { listTasks, pageOfWebhooks } from "./pages.ts";

export function v1Dialect(services: StandardServices): Dialect {
  const { tasks, webhooks, cards } = services;
  const methods = [
    unary(
      METHODS.send,
      (params, call) => send<V1SendResult>(services, EVENTS, decodeSend(params), call),
      checkSendKeys,
    ),
    streaming(
      METHODS.stream,
      (params, call) => stream<V1StreamEvent>(services, EVENTS, decodeSend(params), call),
      checkSendKeys,
    ),
    unary(METHODS.get, async (params, { caller }) => {
      return encodeTask(await tasks.get(params.id, caller), params);
    }),
    unary(METHODS.list, (query, { caller }) => listTasks(tasks, query, caller)),
    unary(
      METHODS.cancel,
      async ({ id }, { caller }) => encodeTask(await cancel(tasks, id, caller)),
    ),
    streaming(METHODS.subscribe, async ({ id }, { caller }) => {
      const subscription = await tasks.subscribe(id, caller);
      if (isFinal(subscription.snapshot.status.state)) {
        throw new AgentError("unsupported-operation", "The task has ended. Read it with GetTask.");
      }
      return follow<V1StreamEvent>(EVENTS, subscription);
    }),
    unary(METHODS.setWebhook, async (config, { caller }) => {
      const webhook = decodeWebhook(config);
      await webhooks.set(config.taskId, webhook, caller);
      return encodeWebhook(config.taskId, webhook);
    }),
    unary(METHODS.getWebhook, async ({ taskId, id }, { caller }) => {
      return encodeWebhook(taskId, await webhooks.get(taskId, id, caller));
    }),
    unary(METHODS.listWebhooks, async ({ taskId, pageSize, pageToken }, { caller }) => {
      const page = pageOfWebhooks(await webhooks.list(taskId, caller), pageSize, pageToken);
      const configs = page.webhooks.map((webhook) => encodeWebhook(taskId, webhook));
      return { configs, nextPageToken: page.nextPageToken };
    }),
    unary(METHODS.deleteWebhook, async ({ taskId, id }, { caller }) => {
      await webhooks.delete(taskId, id, caller);
      return {};
    }),
    unary(METHODS.extendedCard, (_, { baseUrl }) => {
      cards.checkExtended();
      return Promise.resolve(cards.v1(baseUrl));
    }),
  ];
  return { methods: byName(methods), error: rpcError, frame: resultFrame, streamsErrors: false };
}

/** In this version a repeated cancel succeeds. */
async function cancel(tasks: Tasks, id: string, caller: Caller): Promise<Task> {
  const task = await tasks.get(id, caller);
  return task.status.state === "cancelled" ? task : tasks.cancel(id, caller);
}
