import { rpcRoute } from "../../../schemas/routes/rpc.ts";
import type { RpcErrorResponse, RpcId } from "../../../schemas/rpc/envelope.ts";
import {
  type Dialect,
  type Dialects,
  dispatch,
  presumedDialect,
  resultFrame,
} from "../../a2a/mod.ts";
import { type AgentError, sseFrame } from "../../core/mod.ts";
import { echoExtensions, statedVersion, wrongBodyType } from "../a2a_headers.ts";
import type { Api } from "../api.ts";
import { describeCall } from "../call.ts";
import { errorResponse } from "../errors.ts";
import { type EventStreams, finishedStream } from "../event_streams.ts";
import { replyJson } from "../json_reply.ts";
import { frameTaskEvents } from "../task_frames.ts";

export interface RpcOptions {
  dialects: Dialects;
  streams: EventStreams;
}

function errorFrame(error: AgentError, dialect: Dialect, id: RpcId): RpcErrorResponse {
  return { jsonrpc: "2.0", id, error: dialect.error(error).error };
}

function refuse(error: AgentError, dialect: Dialect, id: RpcId, asStream = false): Response {
  const { status } = dialect.error(error);
  const frame = errorFrame(error, dialect, id);
  return asStream && status === 200
    ? finishedStream(sseFrame(frame))
    : errorResponse(error, status, frame);
}

export function mountRpc(api: Api, { dialects, streams }: RpcOptions): void {
  api.custom(rpcRoute, {
    middleware: [api.readBody, echoExtensions],
    async handle(c): Promise<Response> {
      const matched = dispatch(dialects, c.get("body"), statedVersion(c));
      const { id, dialect } = matched;
      const asStream = "method" in matched && matched.method.streams && dialect.streamsErrors;
      c.set("refuse", (error) => refuse(error, dialect, id, asStream));
      // Not as middleware, since this refusal too carries the request's id.
      api.checkEnabled();
      // OmniRoute reads a body whatever its label, and its clients may count on that.
      const mislabelled = dialect === dialects.omniroute ? undefined : wrongBodyType(c);
      if (mislabelled) throw mislabelled;
      if ("refusal" in matched) throw matched.refusal;
      const { method, params } = matched;
      const call = describeCall(api, c);
      if (!method.streams) {
        return replyJson(api, c, resultFrame(await method.invoke(params, call), id));
      }
      return await streams.serve(c, async () =>
        frameTaskEvents(await method.invoke(params, call), {
          event: (event) => dialect.frame(event, id),
          error: (error) => errorFrame(error, dialect, id),
        }));
    },
    // What comes before the dialect is known has the same code and status in all three.
    refuse(error, c): Response {
      const version = statedVersion(c);
      const mislabelled = version && error.kind === "not-json" && wrongBodyType(c);
      return refuse(mislabelled || error, presumedDialect(dialects, version), null);
    },
  });
}
