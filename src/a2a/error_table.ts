import { AgentError, describeError, type ErrorKind, type Runtime } from "../core/mod.ts";

export type ErrorStatus = 400 | 401 | 403 | 404 | 409 | 413 | 415 | 429 | 500 | 503;

export interface ErrorRow {
  /** The HTTP status on REST routes. */
  rest: ErrorStatus;
  /** The JSON-RPC code and HTTP status in the OmniRoute dialect. */
  omniroute: readonly [code: number, status: ErrorStatus | 200];
  /** The same in standard A2A, where only access and availability change the status. */
  standard: readonly [code: number, status: ErrorStatus | 200];
}

// deno-fmt-ignore
export const ERROR_TABLE: Readonly<Record<ErrorKind, ErrorRow>> = {
  "not-json":              { rest: 400, omniroute: [-32700, 200], standard: [-32700, 200] },
  "invalid-request":       { rest: 400, omniroute: [-32600, 200], standard: [-32600, 200] },
  "unknown-method":        { rest: 404, omniroute: [-32601, 200], standard: [-32601, 200] },
  "invalid-params":        { rest: 400, omniroute: [-32602, 200], standard: [-32602, 200] },
  "unknown-skill":         { rest: 400, omniroute: [-32601, 404], standard: [-32602, 200] },
  "unauthorized":          { rest: 401, omniroute: [-32600, 401], standard: [-32600, 401] },
  "forbidden":             { rest: 403, omniroute: [-32600, 403], standard: [-32600, 403] },
  "not-found":             { rest: 404, omniroute: [-32601, 404], standard: [-32001, 200] },
  "conflict":              { rest: 409, omniroute: [-32602, 400], standard: [-32004, 200] },
  "task-not-found":        { rest: 404, omniroute: [-32601, 404], standard: [-32001, 200] },
  "task-not-cancelable":   { rest: 400, omniroute: [-32602, 400], standard: [-32002, 200] },
  "task-failed":           { rest: 500, omniroute: [-32603, 500], standard: [-32603, 200] },
  "unsupported-operation": { rest: 400, omniroute: [-32602, 400], standard: [-32004, 200] },
  "unsupported-content":   { rest: 400, omniroute: [-32602, 200], standard: [-32005, 200] },
  "unsupported-body-type": { rest: 415, omniroute: [-32005, 200], standard: [-32005, 200] },
  "unsupported-version":   { rest: 400, omniroute: [-32009, 200], standard: [-32009, 200] },
  "too-large":             { rest: 413, omniroute: [-32600, 413], standard: [-32600, 413] },
  "rate-limited":          { rest: 429, omniroute: [-32603, 429], standard: [-32603, 429] },
  "disabled":              { rest: 503, omniroute: [-32000, 503], standard: [-32000, 503] },
  "unavailable":           { rest: 503, omniroute: [-32603, 503], standard: [-32603, 503] },
  "internal":              { rest: 500, omniroute: [-32603, 500], standard: [-32603, 500] },
};

/** What the caller may be told of `error`. A fault of ours is logged, and not described. */
export function forCaller(error: unknown, { log, secrets }: Runtime): AgentError {
  if (error instanceof AgentError) {
    error.message = secrets.scrub(error.message);
    return error;
  }
  log.error("internal error", {
    error: error instanceof Error ? error.stack : describeError(error),
  });
  return new AgentError("internal", "Internal error");
}
