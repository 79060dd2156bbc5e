import { HTTP_JSON_ROUTES } from "../../../schemas/routes/http_json.ts";
import { JsonObject } from "../../../schemas/routes/contract.ts";
import { httpJsonError, servedVersion, versionNotServed } from "../../a2a/mod.ts";
import { type AgentError, validate } from "../../core/mod.ts";
import { echoExtensions, statedVersion, wrongBodyType } from "../a2a_headers.ts";
import type { Api, ApiContext } from "../api.ts";
import { describeCall } from "../call.ts";
import type { Middleware } from "../context.ts";
import { errorResponse } from "../errors.ts";
import type { FrameSource } from "../event_streams.ts";
import { replyJson } from "../json_reply.ts";
import { frameTaskEvents, type Framing } from "../task_frames.ts";
import type { RpcOptions } from "./rpc.ts";

const A2A_JSON = "application/a2a+json";
const FRAMING: Framing = { event: (event) => event, error: httpJsonError };

/** Serves the methods of the 1.0 dialect as REST routes under /a2a. */
export function mountHttpJson(api: Api, { dialects, streams }: RpcOptions): void {
  for (const { contract, status, method: { name } } of HTTP_JSON_ROUTES) {
    const method = dialects.v1.methods.get(name);
    if (!method) throw new Error(`The 1.0 dialect has no method ${name}`);
    const hasBody = contract.request?.body !== undefined;
    const reading = hasBody ? [requireJsonLabel, api.readBody] : [];
    api.custom(contract, {
      paths: [honoPattern(contract.path)],
      middleware: [echoExtensions, api.requireEnabled, requireVersion1, ...reading],
      async handle(c): Promise<Response> {
        const given = hasBody ? validate(JsonObject, c.get("body") ?? {}, "body") : readQuery(c);
        const params = { ...given, ...pathParams(c, contract.path) };
        const call = describeCall(api, c);
        if (method.streams) {
          const start = async (): Promise<FrameSource> =>
            frameTaskEvents(await method.invoke(params, call), FRAMING);
          return await streams.serve(c, start);
        }
        const result = await method.invoke(params, call);
        if (status === 204) return c.body(null, status);
        return labelled(c, replyJson(api, c, result, status));
      },
      refuse,
    });
  }
}

const requireVersion1: Middleware = (c, next) => {
  const version = statedVersion(c);
  if (version && servedVersion(version) !== "1.0") throw versionNotServed(version, "1.0");
  return next();
};

const requireJsonLabel: Middleware = (c, next) => {
  const mislabelled = wrongBodyType(c);
  if (mislabelled) throw mislabelled;
  return next();
};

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
function readQuery({ req }: ApiContext): Record<string, unknown> {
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
