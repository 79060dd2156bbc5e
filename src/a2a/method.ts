import { z } from "zod";
import type { RpcError, RpcId } from "../../schemas/rpc/envelope.ts";
import type { MethodContract } from "../../schemas/rpc/method.ts";
import { type AgentError, type Caller, once, validate } from "../core/mod.ts";
import type { Subscription, TaskUpdate } from "../tasks/mod.ts";
import type { ErrorStatus } from "./error_table.ts";

/** The circumstances of one call, whichever binding carried it. */
export interface Call {
  caller: Caller;
  baseUrl: string;
  /** The `Idempotency-Key` header. */
  idempotencyKey?: string | undefined;
  /** Marks the request's memory as in use, until the function it returns is called. */
  holdMemory?: (() => () => void) | undefined;
  /** Its signal aborts if the caller hangs up. */
  request: Pick<Request, "signal">;
}

export interface EventStream<Event = unknown> {
  opening: Event[];
  /** The updates that follow; absent when the opening is all there is. */
  rest?: {
    subscription: Subscription;
    encode(update: TaskUpdate): Event[];
    /** The reader left, or was cut off, before the end. */
    onAbandon?(): void;
    /** The event that tells of a broken stream, where the dialect has no error frame. */
    encodeError?(error: AgentError): Event;
  };
}

export type Method =
  & { contract: MethodContract }
  & (
    | { streams: false; invoke(params: unknown, call: Call): Promise<unknown> }
    | { streams: true; invoke(params: unknown, call: Call): Promise<EventStream> }
  );

/** One way of speaking JSON-RPC to the task engine. */
export interface Dialect {
  methods: ReadonlyMap<string, Method>;
  error(error: AgentError): { error: RpcError; status: ErrorStatus | 200 };
  /** Wraps one event of a stream. */
  frame(event: unknown, id: RpcId): unknown;
  /** Whether a protocol error before a stream's first event is itself sent as a stream. */
  streamsErrors: boolean;
}

/** Looks at params as they came, before parsing drops their unknown fields. */
type Precheck = (params: unknown) => void;

function parserFor<Params extends z.ZodType>(
  schema: Params,
  precheck?: Precheck,
): (params: unknown) => z.output<Params> {
  const compiled = once(() => z.compile(schema));
  return (params) => {
    precheck?.(params);
    return validate(compiled(), params ?? {}, "params");
  };
}

export function unary<Params extends z.ZodType, Result extends z.ZodType>(
  contract: MethodContract<Params, Result>,
  handle: (params: z.output<Params>, call: Call) => Promise<z.output<Result>>,
  precheck?: Precheck,
): Method {
  const parse = parserFor(contract.params, precheck);
  return { contract, streams: false, invoke: (params, call) => handle(parse(params), call) };
}

export function streaming<Params extends z.ZodType, Result extends z.ZodType>(
  contract: MethodContract<Params, Result>,
  handle: (params: z.output<Params>, call: Call) => Promise<EventStream<z.output<Result>>>,
  precheck?: Precheck,
): Method {
  const parse = parserFor(contract.params, precheck);
  return { contract, streams: true, invoke: (params, call) => handle(parse(params), call) };
}

export function byName(methods: readonly Method[]): ReadonlyMap<string, Method> {
  return new Map(methods.map((method) => [method.contract.name, method]));
}

/** A JSON-RPC reply, which is also how standard A2A wraps each event of a stream. */
export function resultFrame(result: unknown, id: RpcId): unknown {
  return { jsonrpc: "2.0", id, result };
}
