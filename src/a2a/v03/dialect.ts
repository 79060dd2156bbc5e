import { V03_METHODS as METHODS } from "../../../schemas/rpc/v03.ts";
import type { V03Message, V03StreamEvent, V03Task } from "../../../schemas/rpc/v03_objects.ts";
import { ERROR_TABLE } from "../error_table.ts";
import { byName, type Dialect, resultFrame, streaming, unary } from "../method.ts";
import {
  checkSendKeys,
  follow,
  send,
  type StandardServices,
  stream,
} from "../standard/operations.ts";
import { decodeSend, decodeWebhook, encodeTask, encodeWebhook, EVENTS } from "./codec.ts";

export function v03Dialect(services: StandardServices): Dialect {
  const { tasks, webhooks, cards } = services;
  const methods = [
    unary(
      METHODS.send,
      (params, call) => send<V03Task | V03Message>(services, EVENTS, decodeSend(params), call),
      checkSendKeys,
    ),
    streaming(
      METHODS.stream,
      (params, call) => stream<V03StreamEvent>(services, EVENTS, decodeSend(params), call),
      checkSendKeys,
    ),
    unary(METHODS.get, async (params, { caller }) => {
      return encodeTask(await tasks.get(params.id, caller), params);
    }),
    unary(METHODS.cancel, async ({ id }, { caller }) => encodeTask(await tasks.cancel(id, caller))),
    streaming(METHODS.subscribe, async ({ id }, { caller }) => {
      return follow<V03StreamEvent>(EVENTS, await tasks.subscribe(id, caller));
    }),
    unary(METHODS.setWebhook, async ({ taskId, pushNotificationConfig }, { caller }) => {
      const webhook = decodeWebhook(pushNotificationConfig);
      await webhooks.set(taskId, webhook, caller);
      return encodeWebhook(taskId, webhook);
    }),
    unary(METHODS.getWebhook, async ({ id, pushNotificationConfigId }, { caller }) => {
      return encodeWebhook(
        id,
        await webhooks.get(id, pushNotificationConfigId || undefined, caller),
      );
    }),
    unary(METHODS.listWebhooks, async ({ id }, { caller }) => {
      return (await webhooks.list(id, caller)).map((webhook) => encodeWebhook(id, webhook));
    }),
    unary(METHODS.deleteWebhook, async ({ id, pushNotificationConfigId }, { caller }) => {
      await webhooks.delete(id, pushNotificationConfigId, caller);
      return null;
    }),
    unary(METHODS.extendedCard, (_, { baseUrl }) => {
      cards.checkExtended();
      return Promise.resolve(cards.v03(baseUrl));
    }),
  ];
  return {
    methods: byName(methods),
    error({ kind, message, data }): ReturnType<Dialect["error"]> {
      const [code, status] = ERROR_TABLE[kind].standard;
      return { error: { code, message, data }, status };
    },
    frame: resultFrame,
    // This version's official client reports only "wrong content type" for a JSON reply.
    streamsErrors: true,
  };
}
