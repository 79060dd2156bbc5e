import type { Context, MiddlewareHandler } from "hono";
import type { AgentError, Caller, MemoryLease } from "../core/mod.ts";

export interface Connection {
  remoteAddr: Deno.NetAddr;
  /** Closes the socket, whatever is still unsent. */
  close(): void;
}

export interface ApiEnv {
  Bindings: Connection;
  Variables: {
    caller: Caller;
    /** Words an error in the route's own shape. Without it, the shape is `{error: text}`. */
    refuse: Refuse | undefined;
    /** Released when the handler returns, or when the event stream that it returns ends. */
    resources: DisposableStack;
    /** After `api.readBody`: the parsed JSON, or `undefined` when the body is empty. */
    body: unknown;
    /** After `api.readBody`: what the body takes of its caller's share of memory. */
    memory: MemoryLease | undefined;
    /**
     * After `api.inFlight.track`: aborts when the request is over for any reason. When the server
     * ends it, by revocation or shutdown, the reason is the `AgentError` to tell the caller.
     */
    signal: AbortSignal;
  };
}

export type ApiContext = Context<ApiEnv>;
export type Middleware = MiddlewareHandler<ApiEnv>;
export type Refuse = (error: AgentError, c: ApiContext) => Response;
