import { errorFrom, isObject } from "./errors.ts";
import { type TaskEvents, taskEvents } from "./events.ts";
import { type CallOptions, readBody, type Transport } from "./transport.ts";
import type { OptionalIfEmpty, Schemas } from "./types.ts";

type Methods = Schemas["RpcMethods"];

/** `omniroute`, `v1` (A2A 1.0) or `v03` (A2A 0.3). */
export type Dialect = keyof Methods;

type Field<Method, Name extends string> = Method extends Record<Name, infer Type> ? Type : never;

type MethodsWith<D extends Dialect, Name extends string> =
  & string
  & keyof {
    [M in keyof Methods[D] as Methods[D][M] extends Record<Name, unknown> ? M : never]: M;
  };

/** What a method takes, such as `Params<"v1", "GetTask">`. */
export type Params<D extends Dialect, M extends keyof Methods[D]> = Field<Methods[D][M], "params">;

/** What a method gives, such as `Result<"v1", "GetTask">`. */
export type Result<D extends Dialect, M extends keyof Methods[D]> = Field<Methods[D][M], "result">;

/** What a streaming method yields, such as `StreamEvent<"v1", "SubscribeToTask">`. */
export type StreamEvent<D extends Dialect, M extends keyof Methods[D]> = Field<
  Methods[D][M],
  "event"
>;

/** The JSON-RPC methods of one dialect, exactly as they are on the wire. */
export interface DialectClient<D extends Dialect> {
  /** Calls a method and gives its result. */
  call<M extends MethodsWith<D, "result">>(
    method: M,
    ...rest: [...OptionalIfEmpty<Params<D, M>>, options?: CallOptions]
  ): Promise<Result<D, M>>;
  /** Calls a streaming method. A stream that ends before its task throws a `StreamError`. */
  stream<M extends MethodsWith<D, "event">>(
    method: M,
    params: Params<D, M>,
    options?: CallOptions,
  ): TaskEvents<StreamEvent<D, M>>;
}

/** The two dialects that the high-level calls are made of. */
export interface Dialects {
  omniroute: DialectClient<"omniroute">;
  v1: DialectClient<"v1">;
}

export function dialectClient<D extends Dialect>(
  { exchange, streamIdleMs }: Transport,
  version?: string,
): DialectClient<D> {
  let lastId = 0;
  const post = (method: string, params: unknown, options?: CallOptions): Promise<Response> =>
    exchange("post", "/a2a", {
      signal: options?.signal,
      idempotencyKey: options?.idempotencyKey,
      headers: { ...(version && { "A2A-Version": version }), ...options?.headers },
      body: { jsonrpc: "2.0", id: ++lastId, method, params },
    });

  async function call(method: string, ...[params, options]: unknown[]): Promise<unknown> {
    const response = await post(method, params, options as CallOptions | undefined);
    const body = await readBody(response);
    if (isObject(body) && "result" in body) return body.result;
    throw errorFrom(response, body);
  }

  return {
    call: call as DialectClient<D>["call"],
    stream: (method, params, options) =>
      taskEvents(() => post(method, params, options), streamIdleMs, options?.signal),
  };
}
