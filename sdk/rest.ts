import { taskEvents } from "./events.ts";
import type { operations } from "./generated/api.ts";
import { ROUTES } from "./generated/routes.ts";
import { type CallOptions, type Exchange, readBody, type Transport } from "./transport.ts";
import type { OptionalIfEmpty } from "./types.ts";

type Routes = typeof ROUTES;
type Operations = Pick<operations, keyof Routes>;

type Body<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? { body: Content[keyof Content] }
  : Operation extends { requestBody?: { content: infer Content } }
    ? { body?: unknown extends Content ? never : Content[keyof Content] }
  : never;

/** What a REST operation takes: its `path` and `query` parameters, and its `body`. */
export type ApiRequest<Id extends keyof Operations> =
  & Pick<Operations[Id]["parameters"], "path" | "query">
  & Body<Operations[Id]>
  & CallOptions;

type Success<Responses> = Responses[keyof Responses & (200 | 201 | 202 | 204)];

type Outcome<Response> = Response extends { content: infer Content }
  ? Content extends { "application/json": infer Reply } ? Promise<Reply>
  : Content extends { "text/event-stream": infer Event } ? AsyncGenerator<Event, void>
  : Promise<Content[keyof Content]>
  : Promise<undefined>;

/** What a REST operation gives, such as `ApiResult<"listTasks">`. */
export type ApiResult<Id extends keyof Operations> = Awaited<
  Outcome<Success<Operations[Id]["responses"]>>
>;

/** Every REST route, named by its `operationId`. */
export type Api = {
  [Id in keyof Routes]: (
    ...request: OptionalIfEmpty<ApiRequest<Id>>
  ) => Outcome<Success<Operations[Id]["responses"]>>;
};

type Route = readonly [method: string, path: string, streams?: true];

/** A `/v1` stream is in its vendor's format, which that vendor's client reads. */
function asksForStream(body: unknown): boolean {
  return typeof body === "object" && body !== null && "stream" in body && body.stream === true;
}

export function restClient({ exchange, streamIdleMs }: Transport): Api {
  const calls = Object.entries<Route>(ROUTES).map(([id, [method, route, streams]]) => {
    const call = (request: Exchange = {}): unknown => {
      if (asksForStream(request.body)) {
        throw new TypeError(`${id} gives whole replies here. To stream, use the vendor's client.`);
      }
      const open = (): Promise<Response> => exchange(method, route, request);
      return streams ? taskEvents(open, streamIdleMs, request.signal) : open().then(readBody);
    };
    return [id, call];
  });
  return Object.fromEntries(calls);
}
