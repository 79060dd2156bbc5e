import { ERROR_TABLE } from "../a2a/mod.ts";
import { type AgentError, SECOND } from "../core/mod.ts";

/** A JSON reply to `error`, with the headers that its kind calls for. */
export function errorResponse(error: AgentError, status: number, body: unknown): Response {
  const headers: Record<string, string> = {};
  if (error.kind === "unauthorized") headers["WWW-Authenticate"] = 'Bearer realm="omniroute-a2a"';
  if (error.retryAfterMs !== undefined) {
    headers["Retry-After"] = String(Math.max(1, Math.ceil(error.retryAfterMs / SECOND)));
  }
  return Response.json(body, { status, headers });
}

export function restErrorResponse(error: AgentError): Response {
  return errorResponse(error, ERROR_TABLE[error.kind].rest, { error: error.message });
}
