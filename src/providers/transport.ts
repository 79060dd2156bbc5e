import type { Dispatcher, Pool } from "undici";
// The package's main module also loads fetch, WebSocket, caches and mocks.
import untypedPool from "undici/lib/dispatcher/pool.js";
import type { Environment } from "../core/mod.ts";
import { isLoopbackHost } from "./address.ts";

const ConnectionPool: typeof Pool = untypedPool;

const POOL_OPTIONS = {
  // Calls time out on the server's own clock.
  headersTimeout: 0,
  bodyTimeout: 0,
  // With a socket for each call, closing it is a cancel that every provider understands.
  allowH2: false,
};

/** The kept-alive connections to one origin. */
export interface Route {
  dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): void;
  /** How many sockets it has opened so far. */
  opened: number;
  /** When its last reply ended. */
  restingSince: number;
}

/** Owns every socket to providers. It never follows a redirect. */
export class Transport {
  readonly #proxy: { httpProxy: string; httpsProxy: string; noProxy: string };
  readonly #routes = new Map<string, Route>();
  readonly #dispatchers: (Dispatcher | Promise<Dispatcher>)[] = [];

  constructor(env: Environment) {
    this.#proxy = {
      httpProxy: proxyUrl(env.http_proxy ?? env.HTTP_PROXY),
      httpsProxy: proxyUrl(env.https_proxy ?? env.HTTPS_PROXY),
      noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
    };
  }

  route(url: URL): Route {
    const route = this.#routes.get(url.origin) ?? this.#open(url);
    this.#routes.set(url.origin, route);
    return route;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#dispatchers.map(async (made) => (await made).destroy()));
  }

  #open({ origin, hostname }: URL): Route {
    const { httpProxy, httpsProxy } = this.#proxy;
    const direct = !(httpProxy || httpsProxy) || isLoopbackHost(hostname);
    const counted = (made: Dispatcher): Dispatcher => made.on("connect", () => route.opened++);
    const dispatcher = direct ? counted(new ConnectionPool(origin, POOL_OPTIONS)) : import("undici")
      .then(({ EnvHttpProxyAgent }) =>
        counted(new EnvHttpProxyAgent({ ...POOL_OPTIONS, ...this.#proxy }))
      );
    this.#dispatchers.push(dispatcher);
    const route: Route = {
      opened: 0,
      restingSince: Infinity,
      dispatch(request, handler): void {
        if (dispatcher instanceof Promise) {
          dispatcher.then(
            (agent) => agent.dispatch(request, handler),
            (error) => handler.onResponseError?.(NEVER_STARTED, error),
          );
        } else dispatcher.dispatch(request, handler);
      },
    };
    return route;
  }
}

const NEVER_STARTED: Dispatcher.DispatchController = {
  aborted: true,
  paused: false,
  reason: null,
  abort() {},
  pause() {},
  resume() {},
};

/** As with curl, a proxy may be given without its scheme. */
function proxyUrl(value = ""): string {
  return value === "" || value.includes("://") ? value : `http://${value}`;
}
