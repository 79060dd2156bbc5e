import { HTTP_JSON_ROUTES, type HttpJsonRoute } from "../../../schemas/routes/http_json.ts";
import { JsonObject } from "../../../schemas/routes/contract.ts";
import { httpJsonError, type Method, servedVersion, versionNotServed } from "../../a2a/mod.ts";
import { type AgentError, type Caller, validate } from "../../core/mod.ts";
import { echoExtensions, statedVersion, wrongBodyType } from "../a2a_headers.ts";
import type { Api, ApiContext } from "../api.ts";
import { callFrom, switchedOff } from "../call.ts";
import { errorResponse } from "../errors.ts";
import type { Framing } from "../event_streams.ts";
import type { RpcOptions } from "./rpc.ts";

const A2A_JSON = "application/a2a+json";
const FRAMING: Framing = { event: (event) => event, error: httpJsonError };

/** Serves the methods of the 1.0 dialect as REST routes under /a2a. */
export function mountHttpJson(api: Api, { dialects, streams, enabled }: RpcOptions): void {
  async function answer(
    { contract, status }: HttpJsonRoute,
    method: Method,
    c: ApiContext,
    caller: Caller,
  ): Promise<Response> {
    if (!enabled()) throw switchedOff();
    const version = statedVersion(c);
    if (version && servedVersion(version) !== "1.0") throw versionNotServed(version, "1.0");
    const mislabelled = contract.request?.body && wrongBodyType(c);
    if (mislabelled) throw mislabelled;
    const body = contract.request?.body && await api.bodies.read(c.req.raw);
    try {
      const given = body ? validate(JsonObject, body.value ?? {}, "body") : queryOf(c);
      const params = { ...given, ...pathParams(c, contract.path) };
      const call = callFrom(api, c, caller, body);
      if (method.streams) {
        return await streams.serve(caller, FRAMING, () => method.invoke(params, call));
      }
      const result = await method.invoke(params, call);
      return status === 204 ? c.body(null, status) : labelled(c, Response.json(result, { status }));
    } finally {
      body?.release();
    }
  }

  for (const route of HTTP_JSON_ROUTES) {
    const method = dialects.v1.methods.get(route.method.name);
    if (!method) throw new Error(`The 1.0 dialect has no method ${route.method.name}`);
    api.custom(route.contract, {
      paths: [honoPattern(route.contract.path)],
      handle: async (c, caller) => echoExtensions(c, await answer(route, method, c, caller)),
      refuse,
    });
  }
}

/** Hono reads a colon as the start of a parameter, so a segment with one becomes a pattern. */
function honoPattern(path: string): string {
  return path
    .replace(/\/(message:\w+)$/, "/:verb{$1}")
    .replace(/\{id\}(:\w+)$/, ":id{[^/]+$1}")
    .replaceAll(/\/\{(\w+)\}/g, "/:$1");
}

function pathParams({ req }: ApiContext, path: string): Record<string, string | undefined> {
  const { verb: _verb, ...params }: Record<string, string | undefined> = req.param();
  const [, suffix] = /\{id\}(:\w+)$/.exec(path) ?? [];
  return suffix ? { id: params.id?.slice(0, -suffix.length) } : params;
}

/** A parameter that is present but empty, as templates send it, is unset. */
function queryOf({ req }: ApiContext): Record<string, unknown> {
  return Object.fromEntries(Object.entries(req.query()).filter(([, value]) => value !== ""));
}

/** A2A 1.0.1 prefers its own media type and 1.0.0 knows only JSON, so the request decides. */
function labelled({ req }: ApiContext, response: Response): Response {
  const named = `${req.header("accept")} ${req.header("content-type")}`.toLowerCase();
  if (named.includes(A2A_JSON)) response.headers.set("content-type", A2A_JSON);
  return response;
}

function refuse(error: AgentError, c: ApiContext): Response {
  const body = httpJsonError(error);
  return labelled(c, errorResponse(error, body.error.code, body));
}
