import { OpenAPIHono, type RouteHandler } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import type { AccessLevel, Contract } from "../../schemas/routes/contract.ts";
import { forCaller } from "../a2a/mod.ts";
import {
  AgentError,
  type Caller,
  type Clock,
  describeIssues,
  type ErrorKind,
  type Runtime,
  systemClock,
} from "../core/mod.ts";
import type { BodyReader } from "./body.ts";
import { restErrorResponse } from "./errors.ts";

export interface ApiEnv {
  Bindings: Deno.ServeHandlerInfo<Deno.NetAddr>;
  Variables: { caller: Caller };
}

export type ApiContext = Context<ApiEnv>;

/** The access policy, as the routes see it. */
export interface Gatekeeper {
  /** The caller, or an `AgentError` if it may not use a route of this level. Reads no body. */
  authorize(level: AccessLevel, request: Request, connection: ApiEnv["Bindings"]): Caller;
  /** The URL at which this request's sender reaches the server, with no trailing slash. */
  baseUrl(request: Request, connection: ApiEnv["Bindings"]): string;
}

export interface ApiOptions {
  runtime: Runtime;
  gatekeeper: Gatekeeper;
  bodies: BodyReader;
  onError(kind: ErrorKind): void;
}

/** For a route that reads its own body, or whose errors are not `{error: text}`. */
export interface CustomRoute {
  /** Hono patterns, where the contract's path will not do. */
  paths?: string[];
  handle(c: ApiContext, caller: Caller): Response | Promise<Response>;
  /** Renders a refusal by the policy, or whatever `handle` throws. */
  refuse?(error: AgentError, c: ApiContext): Response;
}

/** The one way to add a route, so that none can skip the access policy or the OpenAPI document. */
export class Api {
  readonly runtime: Runtime;
  readonly gatekeeper: Gatekeeper;
  readonly bodies: BodyReader;
  readonly #onError: ApiOptions["onError"];
  /** For waits that belong to a connection, and so must not follow an injected clock. */
  readonly realTime: Clock = systemClock();
  readonly contracts: Contract[] = [];
  readonly app = new OpenAPIHono<ApiEnv>({
    strict: false,
    defaultHook: (result) => {
      if (!result.success) throw new AgentError("invalid-params", describeIssues(result.error));
    },
  });

  constructor({ runtime, gatekeeper, bodies, onError }: ApiOptions) {
    this.#onError = onError;
    this.runtime = runtime;
    this.gatekeeper = gatekeeper;
    this.bodies = bodies;
    this.app.onError((error) => restErrorResponse(this.explain(error)));
    this.app.notFound(({ req }) => {
      const methods = this.contracts.filter(({ path }) => path === req.path)
        .map(({ method }) => method.toUpperCase());
      const hint = methods.length > 0 ? ` It takes ${methods.join(" or ")}.` : "";
      const message =
        `No route for ${req.method} ${req.path}.${hint} The API is described at /docs.`;
      return restErrorResponse(new AgentError("not-found", message));
    });
  }

  /** A REST route. The handler finds the caller in `c.var.caller` and throws `AgentError`s. */
  route<Route extends Contract>(contract: Route, handler: RouteHandler<Route, ApiEnv>): void {
    this.contracts.push(contract);
    this.app.on(contract.method, honoPath(contract), this.#admit(contract));
    this.app.openapi<Route>(contract, handler);
  }

  custom(contract: Contract, route: CustomRoute): void {
    this.contracts.push(contract);
    const { paths = [honoPath(contract)], handle, refuse = restErrorResponse } = route;
    this.app.on(contract.method, paths, async (c) => {
      try {
        return await handle(c, this.gatekeeper.authorize(contract["x-access"], c.req.raw, c.env));
      } catch (error) {
        return refuse(this.explain(error), c);
      }
    });
  }

  /** What the caller may be told of `error`, which is counted in the metrics. */
  explain(error: unknown): AgentError {
    const told = forCaller(error, this.runtime);
    this.#onError(told.kind);
    return told;
  }

  #admit(contract: Contract): MiddlewareHandler<ApiEnv> {
    return async (c, next) => {
      c.set("caller", this.gatekeeper.authorize(contract["x-access"], c.req.raw, c.env));
      if (!contract.request?.body) return await next();
      const body = await this.bodies.read(c.req.raw, contract["x-access"]);
      try {
        // The validator takes only bodies labelled as JSON, which `curl -d` does not send.
        const headers = new Headers(c.req.raw.headers);
        headers.set("content-type", "application/json");
        const { url, method } = c.req;
        c.req.raw = new Request(url, { method, headers, body: JSON.stringify(body.value ?? {}) });
        await next();
      } finally {
        body.release();
      }
    };
  }
}

function honoPath(contract: Contract): string {
  return contract.path.replaceAll(/\{(\w+)\}/g, ":$1");
}
