import type { Call } from "../a2a/mod.ts";
import type { Api, ApiContext } from "./api.ts";

export function describeCall(api: Api, c: ApiContext): Call {
  const memory = c.get("memory");
  return {
    caller: c.get("caller"),
    baseUrl: api.gatekeeper.baseUrl(c.req.raw, c.env),
    idempotencyKey: c.req.header("idempotency-key"),
    holdMemory: memory && (() => memory.hold()),
    request: c.req.raw,
  };
}
