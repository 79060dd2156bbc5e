// The request headers that every binding of A2A reads.
import { ROUTING_EXTENSION } from "../a2a/mod.ts";
import { AgentError } from "../core/mod.ts";
import type { ApiContext, Middleware } from "./context.ts";

// `curl -d` labels JSON as a form.
const JSON_TYPE = /^application\/(json|[\w.-]+\+json|x-www-form-urlencoded)\s*(;|$)/i;
/** In 1.0, and in 0.3. */
const EXTENSION_HEADERS = ["A2A-Extensions", "X-A2A-Extensions"];

export function statedVersion({ req }: ApiContext): string | undefined {
  return req.header("a2a-version") || req.query("A2A-Version") || undefined;
}

/** The refusal for a body that says it is something other than JSON. */
export function wrongBodyType({ req }: ApiContext): AgentError | undefined {
  const type = req.header("content-type");
  if (!type || JSON_TYPE.test(type)) return undefined;
  const message = `Send the body as application/json, not ${type.slice(0, 100)}`;
  return new AgentError("unsupported-body-type", message);
}

/** Confirms the routing extension to a client that asked for it. */
export const echoExtensions: Middleware = (c, next) => {
  const asked = EXTENSION_HEADERS.filter((name) =>
    c.req.header(name)?.split(",").some((uri) => uri.trim() === ROUTING_EXTENSION)
  );
  if (asked.length === 0) return next();
  return next().then(() => asked.forEach((name) => c.res.headers.set(name, ROUTING_EXTENSION)));
};
