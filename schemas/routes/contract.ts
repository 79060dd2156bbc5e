import { createRoute, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";

/**
 * Who may call a route. The server's check and the OpenAPI security both come from it.
 *
 * - `public`: anyone.
 * - `agent`: whoever may use `/a2a`.
 * - `inference`: as `agent`, and the key may also come in `x-api-key`.
 * - `own`: as `agent`, or management; the reply holds only what the caller may see.
 * - `tasks`: the task routes, which follow `requireLogin`.
 * - `delegate`: as `tasks`, with the extra rule for handing work to the Conductor fleet.
 * - `manage`: management.
 * - `credentials`: management by a real credential or the set-up token; being local is not enough.
 */
export type AccessLevel =
  | "public"
  | "agent"
  | "inference"
  | "own"
  | "tasks"
  | "delegate"
  | "manage"
  | "credentials";

export type Contract = RouteConfig & {
  "x-access": AccessLevel;
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
};

/** `createRoute`, for a route that does not compile without its access level and its docs. */
export function defineRoute<Path extends string, Route extends Contract & { path: Path }>(
  route: Route,
): Route {
  return createRoute<Path, Route>(route);
}

const RestError = z.object({ error: z.string().describe("What went wrong.") })
  .meta({ id: "RestError", example: { error: "Task not found" } });

export const Timestamp = z.iso.datetime().describe("ISO 8601, in UTC.");

export const JsonObject = z.record(z.string(), z.unknown());

export interface JsonContent<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

export function jsonReply<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): JsonContent<Schema> {
  return { description, content: { "application/json": { schema } } };
}

export function jsonBody<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): JsonContent<Schema> & { required: true } {
  return { ...jsonReply(schema, description), required: true };
}

export function errorReply(description: string): JsonContent<typeof RestError> {
  return jsonReply(RestError, description);
}
