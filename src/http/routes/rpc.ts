import { rpcRoute } from "../../../schemas/routes/rpc.ts";
import type { RpcErrorResponse, RpcId } from "../../../schemas/rpc/envelope.ts";
import {
  type Call,
  type Dialect,
  type Dialects,
  type Dispatch,
  dispatch,
  forCaller,
} from "../../a2a/mod.ts";
import type { AgentError } from "../../core/mod.ts";
import type { Api } from "../api.ts";
import { callFrom, switchedOff } from "../call.ts";
import { errorResponse } from "../errors.ts";
import { type EventStreams, finishedStream } from "../event_streams.ts";

export interface RpcOptions {
  dialects: Dialects;
  streams: EventStreams;
  enabled(): boolean;
}

function errorFrame(error: AgentError, dialect: Dialect, id: RpcId): RpcErrorResponse {
  return { jsonrpc: "2.0", id, error: dialect.error(error).error };
}

function refuse(error: AgentError, dialect: Dialect, id: RpcId, asStream = false): Response {
  const { status } = dialect.error(error);
  const frame = errorFrame(error, dialect, id);
  return asStream && status === 200 ? finishedStream([frame]) : errorResponse(error, status, frame);
}

export function mountRpc(api: Api, { dialects, streams, enabled }: RpcOptions): void {
  async function answer(matched: Dispatch, call: Call): Promise<Response> {
    const { id, dialect } = matched;
    if (!enabled()) return refuse(switchedOff(), dialect, id);
    if ("refusal" in matched) return refuse(matched.refusal, dialect, id);
    const { method, params } = matched;
    try {
      if (!method.streams) {
        return Response.json({ jsonrpc: "2.0", id, result: await method.invoke(params, call) });
      }
      return await streams.serve(call.caller, {
        event: (event) => dialect.frame(event, id),
        error: (error) => errorFrame(error, dialect, id),
      }, () => method.invoke(params, call));
    } catch (error) {
      const asStream = method.streams && dialect.streamsErrors;
      return refuse(forCaller(error, api.runtime), dialect, id, asStream);
    }
  }

  api.custom(rpcRoute, {
    async handle(c, caller): Promise<Response> {
      const body = await api.bodies.read(c.req.raw);
      try {
        const version = c.req.header("a2a-version") || c.req.query("A2A-Version");
        return await answer(
          dispatch(dialects, body.value, version),
          callFrom(api, c, caller, body),
        );
      } finally {
        body.release();
      }
    },
    // Errors that come before the dialect is known are the same in all three.
    refuse: (error) => refuse(error, dialects.omniroute, null),
  });
}
