import { Buffer } from "node:buffer";
import process from "node:process";
import type { Dispatcher } from "undici";
import type { Environment } from "../core/mod.ts";
import { isLoopbackHost } from "./address.ts";
import { ConnectionPool } from "./connection_pool.ts";

const POOL_OPTIONS = {
  // Calls time out on the server's own clock.
  headersTimeout: 0,
  bodyTimeout: 0,
  // With a socket for each call, closing it is a cancel that every provider understands.
  allowH2: false,
};

const DOCUMENT_BYTES = 16 * 1024 * 1024;

interface Handler extends Dispatcher.DispatchHandler {
  onResponseError(controller: unknown, error: Error): void;
}

export interface DocumentRequest {
  method: string;
  headers: Record<string, string>;
  body?: URLSearchParams | undefined;
  signal: AbortSignal;
}

/** The kept-alive connections to one origin. */
export interface Route {
  dispatch(request: Dispatcher.DispatchOptions, handler: Handler): void;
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

  constructor(env: Environment = process.env) {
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

  /** Fetches a small JSON document, such as a token, by the same routes that calls take. */
  fetch(url: URL, { method, headers, body, signal }: DocumentRequest): Promise<Response> {
    const { origin, pathname, search } = url;
    const request = { origin, path: pathname + search, method, headers, body: body?.toString() };
    const { promise, resolve, reject } = Promise.withResolvers<Response>();
    const chunks: Buffer[] = [];
    let room = DOCUMENT_BYTES;
    let status = 0;
    let started: Dispatcher.DispatchController | undefined;
    const abort = (): void => {
      started?.abort(signal.reason);
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);
    this.route(url).dispatch(request, {
      onRequestStart(controller) {
        started = controller;
        if (signal.aborted) abort();
      },
      onResponseStart: (_, statusCode) => status = statusCode,
      onResponseData(controller, chunk) {
        chunks.push(chunk);
        room -= chunk.length;
        if (room < 0) controller.abort(new Error("The reply is too large"));
      },
      onResponseEnd() {
        const init = { status, headers: { "content-type": "application/json" } };
        resolve(Promise.try(() => new Response(Buffer.concat(chunks), init)));
      },
      onResponseError: (_, error) => reject(error),
    });
    return promise.finally(() => signal.removeEventListener("abort", abort));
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
    // A faulty proxy address is reported by each call, not as a stray rejection.
    if (dispatcher instanceof Promise) dispatcher.catch(() => {});
    const route: Route = {
      opened: 0,
      restingSince: Infinity,
      dispatch(request, handler): void {
        if (dispatcher instanceof Promise) {
          dispatcher.then(
            (agent) => agent.dispatch(request, handler),
            // The error itself would quote the address, which may hold a password.
            () => handler.onResponseError(undefined, new Error("The proxy's address is not valid")),
          );
        } else dispatcher.dispatch(request, handler);
      },
    };
    return route;
  }
}

/** As with curl, a proxy may be given without its scheme. */
function proxyUrl(value = ""): string {
  return value === "" || value.includes("://") ? value : `http://${value}`;
}
