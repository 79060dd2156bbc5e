import { z } from "zod";
import { type Contract, defineRoute, jsonReply } from "../routes/contract.ts";
import { ChatCompletion, ChatCompletionChunk, ChatCompletionRequest } from "./chat_completions.ts";
import { AnthropicError, OpenAiError } from "./common.ts";
import { MessagesEvent, MessagesReply, MessagesRequest, TokenEstimate } from "./messages.ts";
import { ListedModel, ModelList, ModelListQuery } from "./models.ts";
import { DeletedResponse, ResponseObject, ResponsesEvent, ResponsesRequest } from "./responses.ts";

const common = { "x-access": "inference" as const, tags: ["OpenAI and Anthropic"] };

const REFUSALS = {
  400: "The request is not valid, no target can take it, or its prompt fits no context window.",
  401: "The key is missing or wrong.",
  402: "The request's budget, or the key's, cannot pay for any target.",
  403: "The key may not use this.",
  404: "The model, or what was stored, is unknown to this key.",
  413: "The request is over a limit.",
  429: "The key, or every target, is over a rate limit. `Retry-After` says how long to wait.",
  502: "The providers failed, or gave no answer that fits the schema.",
  503: "The agent is switched off, no target is ready, or the store is away.",
};
type Refusal = keyof typeof REFUSALS;

const OF_ANY: Refusal[] = [400, 401, 403, 404, 429, 503];
const OF_A_CALL: Refusal[] = [...OF_ANY, 402, 413, 502];
const EitherError = z.union([OpenAiError, AnthropicError]);

function refusals(schema: z.ZodType, statuses: readonly Refusal[]): Contract["responses"] {
  return Object.fromEntries(statuses.map((code) => [code, jsonReply(schema, REFUSALS[code])]));
}

const header = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description);

const RequestHeaders = z.object({
  "x-omniroute-budget": header("The most that this request may cost, in US dollars."),
  "x-session-id": header("Names the conversation, which then stays on one target and its cache."),
});

const ReplyHeaders = z.object({
  "x-omniroute-provider": header("The provider that answered."),
  "x-omniroute-model": header("Its model."),
  "x-omniroute-response-cost": header("US dollars, if known. A stream has this in its usage."),
  "x-omniroute-fallback-attempts": header("How many calls failed first."),
  "x-request-id": header("The request's `taskId` in the ledger and the decision log."),
});

function post(schema: z.ZodType, example: unknown): NonNullable<Contract["request"]> {
  const content = { "application/json": { schema, example } };
  return {
    headers: RequestHeaders,
    body: { description: "The request.", required: true, content },
  };
}

function answer(whole: z.ZodType, event: z.ZodType, error: z.ZodType): Contract["responses"] {
  return {
    200: {
      description: "The answer; with `stream`, these events. A stream that fails ends in an error.",
      headers: ReplyHeaders,
      content: { "application/json": { schema: whole }, "text/event-stream": { schema: event } },
    },
    ...refusals(error, OF_A_CALL),
  };
}

const messages = [{ role: "user", content: "Explain a circuit breaker in one sentence." }];

export const chatCompletionsRoute = defineRoute({
  ...common,
  method: "post",
  path: "/v1/chat/completions",
  operationId: "createChatCompletion",
  summary: "Create a chat completion",
  description: "OpenAI's Chat Completions, onto a provider of any protocol. No prompt is stored.",
  request: post(ChatCompletionRequest, { model: "auto", messages }),
  responses: answer(ChatCompletion, ChatCompletionChunk, OpenAiError),
});

export const responsesRoute = defineRoute({
  ...common,
  method: "post",
  path: "/v1/responses",
  operationId: "createResponse",
  summary: "Create a response",
  description: "OpenAI's Responses, onto a provider of any protocol. Unless `store` is false, " +
    "this key can name the response and its items in later requests.",
  request: post(ResponsesRequest, { model: "auto", input: messages[0]?.content }),
  responses: answer(ResponseObject, ResponsesEvent, OpenAiError),
});

const storedResponse = {
  ...common,
  path: "/v1/responses/{id}",
  request: {
    params: z.object({
      id: z.string().meta({ description: "The response's id.", example: "RESPONSE_ID" }),
    }),
  },
};

export const getResponseRoute = defineRoute({
  ...storedResponse,
  method: "get",
  operationId: "getResponse",
  summary: "Get a stored response",
  description: "Only the key that made it can read it.",
  responses: { 200: jsonReply(ResponseObject, "The response."), ...refusals(OpenAiError, OF_ANY) },
});

export const deleteResponseRoute = defineRoute({
  ...storedResponse,
  method: "delete",
  operationId: "deleteResponse",
  summary: "Delete a stored response",
  description: "Deletes its input and output. A conversation that goes through it cannot go on.",
  responses: { 200: jsonReply(DeletedResponse, "Deleted."), ...refusals(OpenAiError, OF_ANY) },
});

export const messagesRoute = defineRoute({
  ...common,
  method: "post",
  path: "/v1/messages",
  operationId: "createMessage",
  summary: "Create a message",
  description: "Anthropic's Messages, onto a provider of any protocol. No prompt is stored.",
  request: post(MessagesRequest, { model: "auto", max_tokens: 1024, messages }),
  responses: answer(MessagesReply, MessagesEvent, AnthropicError),
});

export const countTokensRoute = defineRoute({
  ...common,
  method: "post",
  path: "/v1/messages/count_tokens",
  operationId: "countMessageTokens",
  summary: "Estimate a prompt's tokens",
  description: "Counts the messages, system prompt and tools. It is free: no provider is called.",
  request: { body: post(MessagesRequest, { model: "auto", messages }).body },
  responses: {
    200: jsonReply(TokenEstimate, "The estimate."),
    ...refusals(AnthropicError, [...OF_ANY, 413]),
  },
});

export const listModelsRoute = defineRoute({
  ...common,
  method: "get",
  path: "/v1/models",
  operationId: "listCompatibleModels",
  summary: "List the models that this key may use",
  description:
    "Models, combos and `auto` variants with their windows and prices, in a shape that " +
    "both OpenAI's and Anthropic's clients read. With `anthropic-version`, errors are Anthropic's.",
  request: { query: ModelListQuery },
  responses: { 200: jsonReply(ModelList, "The models."), ...refusals(EitherError, OF_ANY) },
});

export const getModelRoute = defineRoute({
  ...common,
  method: "get",
  path: "/v1/models/{id}",
  operationId: "getCompatibleModel",
  summary: "Get one of this key's models",
  description: "One entry of `GET /v1/models`. The id may hold slashes.",
  request: {
    params: z.object({ id: z.string().meta({ description: "The model's id.", example: "auto" }) }),
  },
  responses: { 200: jsonReply(ListedModel, "The model."), ...refusals(EitherError, OF_ANY) },
});
