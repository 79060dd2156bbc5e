// The document's operations as calls that a reader can copy or send.
import type { GuideCall } from "../../../../schemas/examples/guide_calls.ts";
import {
  EVENT_STREAM,
  listExamples,
  type Operation,
  type Parameter,
  type Published,
  type Recording,
  resolve,
} from "../published.ts";

export const JSON_TYPE = "application/json";

export interface Call {
  operation: Operation;
  verb: string;
  /** With `{name}` for each path parameter. */
  path: string;
  rpc?: { dialect: string; method: string };
  /** Every parameter, with its example if it has one. */
  parameters: (Parameter & { value: unknown })[];
  body: unknown;
  streams: boolean;
  reply?: Recording;
}

export function listCalls(document: Published): Call[] {
  return Object.entries(document.paths).flatMap(([address, item]) =>
    Object.entries(item).map(([verb, operation]) => {
      const [, path = "", dialect, method] = /^([^#]*)(?:#(\w+)\/(.*))?$/.exec(address) ?? [];
      const [status, success] = Object.entries(operation.responses)[0] ?? [];
      const types = Object.keys(success?.content ?? {});
      // A JSON-RPC stream has JSON only for its errors, and a `/v1` call streams only on request.
      const streams = types.includes(EVENT_STREAM) && (types.length === 1 || Boolean(method));
      const type = streams ? EVENT_STREAM : types[0] ?? "";
      const values = listExamples(document, success?.content?.[type]);
      return {
        operation,
        verb: verb.toUpperCase(),
        path,
        ...(dialect && method && { rpc: { dialect, method } }),
        parameters: (operation.parameters ?? []).map((parameter) => (
          { ...parameter, value: parameter.example ?? resolve(document, parameter.schema).example }
        )),
        body: listExamples(document, operation.requestBody?.content[JSON_TYPE])[0],
        streams,
        ...(values.length > 0 && { reply: { status: Number(status), type, values } }),
      };
    })
  );
}

/** `call` with the guide's input in place of its own example. */
export function applyGuideCall(call: Call, { headers, input }: GuideCall): Call {
  return {
    ...call,
    parameters: call.parameters.map((one) => ({ ...one, value: headers?.[one.name] ?? one.value }))
      .filter(({ value }) => value !== undefined),
    body: call.rpc ? { jsonrpc: "2.0", id: 1, method: call.rpc.method, params: input } : input,
  };
}

/** The examples of the parameters that go in `place`, by name. */
export function collectValues(
  { parameters }: Call,
  place: Parameter["in"],
): Record<string, unknown> {
  const given = parameters.filter((one) => one.in === place && one.value !== undefined);
  return Object.fromEntries(given.map(({ name, value }) => [name, value]));
}

/** The path and query that the example is sent to. */
export function formatTarget(call: Call): string {
  const path = collectValues(call, "path");
  const query = Object.entries(collectValues(call, "query"))
    .map(([name, value]) => [name, String(value)]);
  return call.path.replaceAll(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(path[name]))) +
    (query.length > 0 ? `?${new URLSearchParams(query)}` : "");
}

const MAKERS = {
  TASK_ID: /\.message_(send|stream)$|Send(Streaming)?Message$|^delegateTask$/,
  RESPONSE_ID: /^createResponse$/,
  KEY_ID: /^createKey$/,
  TOKEN_ID: /^createToken$/,
};

/** The placeholder that stands for what this call makes, if it makes anything. */
export function findPlaceholder({ operation }: Call): string | undefined {
  return Object.entries(MAKERS).find(([, makers]) => makers.test(operation.operationId))?.[0];
}
