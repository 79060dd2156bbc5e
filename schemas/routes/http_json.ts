// The HTTP+JSON binding of A2A 1.0: the JSON-RPC methods, with params and results unwrapped.
import { z } from "zod";
import { HistoryLength, IdempotencyKey } from "../rpc/fields.ts";
import type { MethodContract } from "../rpc/method.ts";
import { EXAMPLE_WEBHOOK } from "../rpc/method_docs.ts";
import { V1_METHODS as METHODS, V1ListQuery, V1PushConfigQuery } from "../rpc/v1.ts";
import { V1ErrorInfo, V1PushConfig } from "../rpc/v1_objects.ts";
import { type Contract, defineRoute, jsonBody, jsonReply } from "./contract.ts";

export const HttpJsonError = z.object({
  error: z.object({
    code: z.int().describe("The HTTP status."),
    status: z.string().describe("Its name in `google.rpc.Code`, such as `NOT_FOUND`."),
    message: z.string().describe("What went wrong, in words."),
    details: z.array(V1ErrorInfo).describe("The A2A error, for programs."),
  }).describe("Why the call was refused."),
}).meta({ id: "V1HttpError" });

export type HttpJsonError = z.infer<typeof HttpJsonError>;

/** A route, and the method that answers it. Its path, query and body make up the params. */
export interface HttpJsonRoute {
  contract: Contract;
  method: MethodContract;
  status: 200 | 201 | 204;
}

interface RouteOptions {
  operationId: string;
  request?: Contract["request"];
  status?: HttpJsonRoute["status"];
}

const REFUSALS = {
  400: "The request is not valid, or the task's state does not allow it.",
  401: "The key is missing or wrong.",
  403: "The caller may not use the agent.",
  404: "The task or webhook is unknown, has expired or is someone else's.",
  409: "The task cannot be cancelled, since it has ended.",
  413: "The request is over a limit.",
  415: "The body is not labelled as JSON, or a part has a media type that cannot be used.",
  429: "The caller is over a rate or concurrency limit.",
  503: "A2A is switched off, or the store is away.",
};

function route(
  verb: "get" | "post" | "delete",
  path: string,
  method: MethodContract,
  { operationId, request = {}, status = 200 }: RouteOptions,
): HttpJsonRoute {
  const type = method.streams ? "text/event-stream" : "application/json";
  const success = status === 204 ? { description: "Done." } : {
    description: method.streams ? "A stream of these events." : "The result.",
    content: { [type]: { schema: method.result } },
  };
  const refusals = Object.entries(REFUSALS)
    .filter(([code]) => code !== "409" || method === METHODS.cancel)
    .filter(([code]) => request.body || (code !== "413" && code !== "415"))
    .map(([code, description]) => [code, jsonReply(HttpJsonError, description)]);
  const contract = defineRoute({
    method: verb,
    path: `/a2a${path}`,
    "x-access": "agent",
    operationId,
    tags: ["A2A 1.0 over HTTP+JSON"],
    summary: method.summary,
    description: `The JSON-RPC method \`${method.name}\`, with its errors as HTTP statuses. ` +
      method.description,
    request,
    responses: { [status]: success, ...Object.fromEntries(refusals) },
  });
  return { contract, method, status };
}

function body(schema: z.ZodType, example: unknown): NonNullable<Contract["request"]>["body"] {
  const content = { "application/json": { schema, example } };
  return { ...jsonBody(schema, "May also be sent as `application/a2a+json`."), content };
}

const taskId = z.string().meta({ description: "The task's id.", example: "TASK_ID" });
const webhookId = z.string().meta({ description: "The config's id.", example: EXAMPLE_WEBHOOK.id });
const send = {
  headers: z.object({ "Idempotency-Key": IdempotencyKey.optional() }),
  body: body(METHODS.send.params, METHODS.send.example),
};
const task = { params: z.object({ id: taskId }) };
const webhooks = { params: z.object({ taskId }) };
const webhook = { params: z.object({ taskId, id: webhookId }) };

const WEBHOOKS = "/tasks/{taskId}/pushNotificationConfigs";

/** A route with a `:verb` comes before the one that would take the verb as part of an id. */
export const HTTP_JSON_ROUTES: readonly HttpJsonRoute[] = [
  route("post", "/message:send", METHODS.send, { operationId: "httpSendMessage", request: send }),
  route("post", "/message:stream", METHODS.stream, {
    operationId: "httpSendStreamingMessage",
    request: send,
  }),
  route("post", "/tasks/{id}:cancel", METHODS.cancel, {
    operationId: "httpCancelTask",
    request: task,
  }),
  // The specification's prose says POST, and its protobuf file says GET.
  route("post", "/tasks/{id}:subscribe", METHODS.subscribe, {
    operationId: "httpSubscribeToTask",
    request: task,
  }),
  route("get", "/tasks/{id}:subscribe", METHODS.subscribe, {
    operationId: "httpSubscribeToTaskByGet",
    request: task,
  }),
  route("get", "/tasks/{id}", METHODS.get, {
    operationId: "httpGetTask",
    request: { ...task, query: z.object({ historyLength: HistoryLength.optional() }) },
  }),
  route("get", "/tasks", METHODS.list, {
    operationId: "httpListTasks",
    request: { query: V1ListQuery },
  }),
  route("post", WEBHOOKS, METHODS.setWebhook, {
    operationId: "httpCreatePushConfig",
    request: { ...webhooks, body: body(V1PushConfig, EXAMPLE_WEBHOOK) },
    status: 201,
  }),
  route("get", WEBHOOKS, METHODS.listWebhooks, {
    operationId: "httpListPushConfigs",
    request: { ...webhooks, query: V1PushConfigQuery },
  }),
  route("get", `${WEBHOOKS}/{id}`, METHODS.getWebhook, {
    operationId: "httpGetPushConfig",
    request: webhook,
  }),
  route("delete", `${WEBHOOKS}/{id}`, METHODS.deleteWebhook, {
    operationId: "httpDeletePushConfig",
    request: webhook,
    status: 204,
  }),
  route("get", "/extendedAgentCard", METHODS.extendedCard, { operationId: "httpGetExtendedCard" }),
];
