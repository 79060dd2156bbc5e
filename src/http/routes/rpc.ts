import { rpcRoute } from "../../../schemas/routes/rpc.ts";
import type { RpcErrorResponse, RpcId } from "../../../schemas/rpc/envelope.ts";
import {
  type Call,
  type Dialect,
  type Dialects,
  type Dispatch,
  dispatch,
  presumedDialect,
  resultFrame,
} from "../../a2a/mod.ts";
import type { AgentError } from "../../core/mod.ts";
import { echoExtensions, statedVersion, wrongBodyType } from "../a2a_headers.ts";
import type { Api, ApiContext } from "../api.ts";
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
  async function answer(c: ApiContext, matched: Dispatch, call: Call): Promise<Response> {
    const { id, dialect } = matched;
    try {
      if (!enabled()) throw switchedOff();
      // OmniRoute reads a body whatever its label, and its clients may count on that.
      const mislabelled = dialect === dialects.omniroute ? undefined : wrongBodyType(c);
      if (mislabelled) throw mislabelled;
      if ("refusal" in matched) throw matched.refusal;
      const { method, params } = matched;
      if (!method.streams) return Response.json(resultFrame(await method.invoke(params, call), id));
      return await streams.serve(call.caller, {
        event: (event) => dialect.frame(event, id),
        error: (error) => errorFrame(error, dialect, id),
      }, () => method.invoke(params, call));
    } catch (error) {
      const asStream = "method" in matched && matched.method.streams && dialect.streamsErrors;
      return refuse(api.explain(error), dialect, id, asStream);
    }
  }

  api.custom(rpcRoute, {
    async handle(c, caller): Promise<Response> {
      const body = await api.bodies.read(c.req.raw);
      try {
        const matched = dispatch(dialects, body.value, statedVersion(c));
        return echoExtensions(c, await answer(c, matched, callFrom(api, c, caller, body)));
      } finally {
        body.release();
      }
    },
    // What comes before the dialect is known has the same code and status in all three.
    refuse(error, c): Response {
      const version = statedVersion(c);
      const mislabelled = version && error.kind === "not-json" && wrongBodyType(c);
      return refuse(mislabelled || error, presumedDialect(dialects, version), null);
    },
  });
}
