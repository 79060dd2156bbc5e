import { OpenAPIHono, type RouteHandler } from "@hono/zod-openapi";
import type { AccessLevel, Contract } from "../../schemas/routes/contract.ts";
import { forCaller } from "../a2a/mod.ts";
import type { Config } from "../config/mod.ts";
import { AgentError, type Caller, type ErrorKind, type Live, type Runtime } from "../core/mod.ts";
import { BodyReader } from "./body.ts";
import type { ApiContext, ApiEnv, Connection, Middleware, Refuse } from "./context.ts";
import { restErrorResponse } from "./errors.ts";
import { RequestsInFlight } from "./in_flight.ts";
import { countLargeReply } from "./json_reply.ts";
import {
  invalidInput,
  readJsonBody,
  refuseMisplacedQuery,
  refuseUnknownQuery,
  validateBody,
} from "./middleware.ts";
import { CachingRouter } from "./router.ts";

export type { ApiContext };

/** The access policy, as the routes see it. */
export interface Gatekeeper {
  /** The caller, or an `AgentError` if it may not use a route of this level. Reads no body. */
  authorize(
    level: AccessLevel,
    request: Request,
    connection: Connection,
  ): Caller | Promise<Caller>;
  /** The URL at which this request's sender reaches the server, with no trailing slash. */
  baseUrl(request: Request, connection: Connection): string;
}

export interface ApiOptions {
  runtime: Runtime;
  config: Live<Config>;
  gatekeeper: Gatekeeper;
  /** The on/off switch. */
  enabled(): boolean;
}

/** For a route that checks its own input, or whose errors are not `{error: text}`. */
export interface CustomRoute {
  /** Hono patterns, where the contract's path will not do. */
  paths?: string[];
  /** Runs in order, after the access policy and before `handle`. */
  middleware?: Middleware[];
  handle(c: ApiContext, caller: Caller): Response | Promise<Response>;
  /** Words a refusal by the policy, or whatever the middleware or `handle` throws. */
  refuse?: Refuse;
}

/** The one way to add a route, so that none can skip the access policy or the OpenAPI document. */
export class Api {
  readonly runtime: Runtime;
  readonly config: Live<Config>;
  readonly gatekeeper: Gatekeeper;
  /** `checkEnabled`, as middleware. */
  readonly requireEnabled: Middleware = (_c, next) => {
    this.checkEnabled();
    return next();
  };
  /** Middleware that sets `c.var.body`, within the limits on size, time, depth and memory. */
  readonly readBody: Middleware;
  /** The same for a management route, which gets through while callers fill the memory. */
  readonly readManagementBody: Middleware;
  readonly inFlight: RequestsInFlight;
  readonly contracts: Contract[] = [];
  readonly app = new OpenAPIHono<ApiEnv>({
    strict: false,
    router: new CachingRouter(),
    defaultHook: (result) => {
      if (!result.success) throw invalidInput(result.error);
    },
  });
  readonly #bodies: BodyReader;
  readonly #enabled: () => boolean;
  readonly #listeners: ((kind: ErrorKind) => void)[] = [];

  constructor({ runtime, config, gatekeeper, enabled }: ApiOptions) {
    this.runtime = runtime;
    this.config = config;
    this.gatekeeper = gatekeeper;
    this.#bodies = new BodyReader(config, runtime);
    this.#enabled = enabled;
    this.readBody = readJsonBody(this.#bodies, runtime.memory, "agent");
    this.readManagementBody = readJsonBody(this.#bodies, runtime.memory, "manage");
    this.inFlight = new RequestsInFlight(config);
    this.app.onError((error, c) => (c.get("refuse") ?? restErrorResponse)(this.explain(error), c));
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
    const { body, ...request } = contract.request ?? {};
    const read = readJsonBody(this.#bodies, this.runtime.memory, contract["x-access"]);
    const reading = body ? [read, validateBody(body)] : [];
    const counting = contract["x-access"] === "public" ? [] : [countLargeReply(this)];
    this.#mount(contract, { middleware: [...reading, ...counting] });
    // Hono validates the rest. Its own body reader has no limits, and refuses what `curl -d` sends.
    this.app.openapi<Route>({ ...contract, request }, handler);
  }

  custom(contract: Contract, route: CustomRoute): void {
    const { handle, middleware = [] } = route;
    const last: Middleware = (c) => Promise.resolve(handle(c, c.get("caller")));
    this.#mount(contract, { ...route, middleware: [...middleware, last] });
  }

  /** Refuses while the agent is switched off. */
  checkEnabled(): void {
    if (this.#enabled()) return;
    throw new AgentError(
      "disabled",
      "A2A is switched off. Start the server with --enable, use the switch in the dashboard, or " +
        'send PATCH /api/settings {"a2aEnabled": true}.',
    );
  }

  /** What the caller may be told of `error`. Those who listen for refusals hear of it. */
  explain(error: unknown): AgentError {
    const told = forCaller(error, this.runtime);
    for (const listener of this.#listeners) listener(told.kind);
    return told;
  }

  onRefusal(listener: (kind: ErrorKind) => void): void {
    this.#listeners.push(listener);
  }

  #mount(
    contract: Contract,
    { paths, middleware = [], refuse }: Omit<CustomRoute, "handle">,
  ): void {
    this.contracts.push(contract);
    const authorize: Middleware = async (c, next) => {
      using resources = new DisposableStack();
      c.set("resources", resources);
      c.set("refuse", refuse);
      c.set("caller", await this.gatekeeper.authorize(contract["x-access"], c.req.raw, c.env));
      refuseMisplacedQuery(contract, c);
      await next();
    };
    const checks = contract.path.startsWith("/api/") ? [refuseUnknownQuery(contract)] : [];
    const patterns = paths ?? [contract.path.replaceAll(/\{(\w+)\}/g, ":$1")];
    this.app.on(contract.method, patterns, authorize, ...checks, ...middleware);
  }
}
