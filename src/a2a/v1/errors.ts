import type { HttpJsonError } from "../../../schemas/routes/http_json.ts";
import type { V1ErrorInfo } from "../../../schemas/rpc/v1_objects.ts";
import { type AgentError, type ErrorKind, isObject } from "../../core/mod.ts";
import { ERROR_TABLE, type ErrorStatus } from "../error_table.ts";
import type { Dialect } from "../method.ts";

const REASONS: Readonly<Record<number, string>> = {
  [-32001]: "TASK_NOT_FOUND",
  [-32002]: "TASK_NOT_CANCELABLE",
  [-32004]: "UNSUPPORTED_OPERATION",
  [-32005]: "CONTENT_TYPE_NOT_SUPPORTED",
  [-32009]: "VERSION_NOT_SUPPORTED",
  [-32600]: "INVALID_REQUEST",
  [-32601]: "METHOD_NOT_FOUND",
  [-32602]: "INVALID_PARAMS",
  [-32700]: "PARSE_ERROR",
};

/** The names of google.rpc.Code. */
const STATUS_NAMES: Readonly<Record<ErrorStatus, string>> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  409: "FAILED_PRECONDITION",
  413: "INVALID_ARGUMENT",
  415: "INVALID_ARGUMENT",
  429: "RESOURCE_EXHAUSTED",
  500: "INTERNAL",
  503: "UNAVAILABLE",
};

const FAILED_PRECONDITIONS: readonly ErrorKind[] = [
  "unsupported-operation",
  "unsupported-version",
];

/** As in A2A 1.0.0 and its conformance kit; 1.0.1 has 400. Clients go by the reason. */
const OWN_STATUSES: Partial<Record<ErrorKind, ErrorStatus>> = {
  "task-not-cancelable": 409,
  "unsupported-content": 415,
};

function encodeDetails({ kind, data }: AgentError): V1ErrorInfo[] {
  const [code, status] = ERROR_TABLE[kind].standard;
  // Refusals by access, limits and availability have no reason in the protocol, so ours is given.
  const reason = (status === 200 && REASONS[code]) || kind.toUpperCase().replaceAll("-", "_");
  return [{
    "@type": "type.googleapis.com/google.rpc.ErrorInfo",
    reason,
    domain: "a2a-protocol.org",
    metadata: isObject(data?.task) ? { taskId: String(data.task.id) } : undefined,
  }];
}

export function rpcError(error: AgentError): ReturnType<Dialect["error"]> {
  const { kind, message } = error;
  const [code, status] = ERROR_TABLE[kind].standard;
  return { error: { code, message, data: encodeDetails(error) }, status };
}

export function httpJsonError(error: AgentError): HttpJsonError {
  const { kind, message } = error;
  const code = OWN_STATUSES[kind] ?? ERROR_TABLE[kind].rest;
  const status = FAILED_PRECONDITIONS.includes(kind) ? "FAILED_PRECONDITION" : STATUS_NAMES[code];
  return { error: { code, status, message, details: encodeDetails(error) } };
}
