/** Why a request was refused. `src/a2a/error_table.ts` maps each kind to codes and statuses. */
export type ErrorKind =
  | "not-json"
  | "invalid-request"
  | "unknown-method"
  | "invalid-params"
  | "unknown-skill"
  | "unauthorized"
  | "forbidden"
  | "not-found"
  | "conflict"
  | "task-not-found"
  | "task-not-cancelable"
  | "task-failed"
  | "unsupported-operation"
  | "unsupported-content"
  | "unsupported-body-type"
  | "unsupported-version"
  | "too-large"
  | "rate-limited"
  | "disabled"
  | "unavailable"
  | "internal";

export interface AgentErrorOptions {
  /** When waiting helps: sent as `Retry-After`. */
  retryAfterMs?: number;
  /** Facts for programs: sent as a JSON-RPC error's `data`. */
  data?: Record<string, unknown>;
  cause?: unknown;
}

/**
 * The one error whose message is meant for the caller. Anything else is an internal error.
 *
 * @example
 * ```ts
 * import { AgentError } from "@omniroute-a2a/server";
 *
 * export function checkLanguage(to: string): void {
 *   if (to === "Klingon") throw new AgentError("invalid-params", "No model here speaks it");
 * }
 * ```
 */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly kind: ErrorKind;
  readonly retryAfterMs: number | undefined;
  readonly data: Record<string, unknown> | undefined;

  constructor(kind: ErrorKind, message: string, options: AgentErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs;
    this.data = options.data;
  }
}

/**
 * A fault in how the server was set up. The operator sees its message, with no stack.
 *
 * @example
 * ```ts
 * import { createServer, SetupError } from "@omniroute-a2a/server";
 *
 * try {
 *   await createServer({ configFile: "missing.yaml" });
 * } catch (error) {
 *   if (!(error instanceof SetupError)) throw error;
 *   console.error(error.message);
 * }
 * ```
 */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
