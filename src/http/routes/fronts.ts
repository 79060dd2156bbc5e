import { ModelListQuery } from "../../../schemas/fronts/models.ts";
import type { DeletedResponse } from "../../../schemas/fronts/responses.ts";
import * as routes from "../../../schemas/fronts/routes.ts";
import type { Contract } from "../../../schemas/routes/contract.ts";
import { type AgentError, validate } from "../../core/mod.ts";
import {
  findModel,
  type Front,
  FrontError,
  type FrontRequest,
  type Fronts,
  listModels,
} from "../../fronts/mod.ts";
import type { Routing } from "../../routing/mod.ts";
import type { Api, ApiContext, CustomRoute } from "../api.ts";
import { errorResponse } from "../errors.ts";
import type { EventStreams } from "../event_streams.ts";
import { replyJson } from "../json_reply.ts";

interface FrontParts {
  fronts: Fronts;
  routing: Routing;
  streams: EventStreams;
}

/** Serves the OpenAI- and Anthropic-compatible endpoints under /v1. */
export function mountFronts(api: Api, { fronts, routing, streams }: FrontParts): void {
  const { chat, responses, messages, storedResponses } = fronts;
  const withBody = [api.requireEnabled, api.readBody, api.inFlight.track];

  /** Some clients add /v1 to their base URL and some do not, so users often guess wrong. */
  function mount(contract: Contract, route: CustomRoute): void {
    const path = contract.path.replace("/v1", "").replace("{id}", ":id{.+}");
    api.custom(contract, { ...route, paths: [`/v1${path}`, path, `/v1/v1${path}`] });
  }

  function mountCall(contract: Contract, front: Front): void {
    mount(contract, {
      middleware: withBody,
      refuse: (error) => refuse(error, front),
      async handle(c): Promise<Response> {
        const exchange = await fronts.open(front, readRequest(c));
        const response = await (
          exchange.streams
            ? streams.serve(c, exchange.stream)
            : exchange.send().then((reply) => replyJson(api, c, reply))
        ).catch((error: unknown) => refuse(api.explain(error), front));
        for (const header of Object.entries(exchange.headers)) response.headers.set(...header);
        return response;
      },
    });
  }

  const stored: Omit<CustomRoute, "handle"> = {
    middleware: [api.requireEnabled, api.inFlight.track],
    refuse: (error) => refuse(error, responses),
  };
  const listing: Omit<CustomRoute, "handle"> = {
    middleware: [api.requireEnabled],
    refuse: (error, { req }) => refuse(error, req.header("anthropic-version") ? messages : chat),
  };

  mountCall(routes.chatCompletionsRoute, chat);
  mountCall(routes.responsesRoute, responses);
  mount(routes.getResponseRoute, {
    ...stored,
    handle: async (c) =>
      replyJson(api, c, await storedResponses.get(readId(c), fronts.reader(readRequest(c)))),
  });
  mount(routes.deleteResponseRoute, {
    ...stored,
    async handle(c): Promise<Response> {
      await storedResponses.delete(readId(c), fronts.reader(readRequest(c)));
      return c.json({ id: readId(c), object: "response", deleted: true } satisfies DeletedResponse);
    },
  });
  mountCall(routes.messagesRoute, messages);
  mount(routes.countTokensRoute, {
    middleware: withBody,
    refuse: (error) => refuse(error, messages),
    handle: async (c) => c.json(await fronts.countTokens(readRequest(c))),
  });
  mount(routes.listModelsRoute, {
    ...listing,
    handle: (c, caller) =>
      c.json(listModels(routing.status(caller), validate(ModelListQuery, c.req.query()))),
  });
  mount(routes.getModelRoute, {
    ...listing,
    handle: (c, caller) => c.json(findModel(routing.status(caller), readId(c))),
  });
}

function readRequest(c: ApiContext): FrontRequest {
  return {
    body: c.get("body"),
    headers: c.req.raw.headers,
    caller: c.get("caller"),
    signal: c.get("signal"),
    resources: c.get("resources"),
  };
}

function readId({ req }: ApiContext): string {
  return req.param("id") ?? "";
}

function refuse(cause: AgentError, front: Front): Response {
  const error = FrontError.from(cause);
  const { body = front.encodeError(error), final } = error.details;
  const response = errorResponse(error, error.status, body);
  // Both makers' SDKs obey this over the status.
  if (final) response.headers.set("x-should-retry", "false");
  return response;
}
