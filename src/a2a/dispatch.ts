import { z } from "zod";
import { RpcId, RpcRequest } from "../../schemas/rpc/envelope.ts";
import { OMNIROUTE_METHODS } from "../../schemas/rpc/omniroute.ts";
import { AgentError, describeIssues } from "../core/mod.ts";
import type { Dialect, Method } from "./method.ts";
import { checkEnvelopeKeys } from "./misplaced_keys.ts";
import { omnirouteDialect } from "./omniroute/dialect.ts";
import type { StandardServices } from "./standard/operations.ts";
import { v03Dialect } from "./v03/dialect.ts";
import { v1Dialect } from "./v1/dialect.ts";
import { servedVersion, versionNotServed } from "./version.ts";

export interface Dialects {
  omniroute: Dialect;
  v03: Dialect;
  v1: Dialect;
}

/** A request matched to a method, or the reason why it could not be, in the dialect to say it. */
export type Dispatch =
  & { id: RpcId; dialect: Dialect }
  & ({ method: Method; params: unknown } | { refusal: AgentError });

const Envelope = z.compile(RpcRequest);
const WithId = z.object({ id: RpcId });

export function createDialects(services: StandardServices): Dialects {
  return {
    omniroute: omnirouteDialect(services.tasks),
    v03: v03Dialect(services),
    v1: v1Dialect(services),
  };
}

/** The dialect for an error that comes before the method is known. */
export function presumedDialect(dialects: Dialects, version: string | undefined): Dialect {
  return version && servedVersion(version) !== "0.3" ? dialects.v1 : dialects.v03;
}

/** `version` is the request's `A2A-Version`, if it has one. */
export function dispatch(dialects: Dialects, body: unknown, version: string | undefined): Dispatch {
  const envelope = Envelope.safeParse(body);
  if (!envelope.success) {
    const refusal = body === undefined
      ? new AgentError("not-json", "Parse error: the body is empty")
      : new AgentError("invalid-request", `Invalid request: ${describeIssues(envelope.error)}`);
    const id = WithId.safeParse(body).data?.id ?? null;
    return { id, dialect: presumedDialect(dialects, version), refusal };
  }
  const { id = null, method: name, params } = envelope.data;
  if (version && !servedVersion(version)) {
    return { id, dialect: dialects.v1, refusal: versionNotServed(version, "1.0 or 0.3") };
  }
  const dialect = speaksOmniroute(name, params)
    ? dialects.omniroute
    : dialects.v1.methods.has(name)
    ? dialects.v1
    : dialects.v03;
  const method = dialect.methods.get(name);
  const misplaced = method && (has(params, "message") || has(params, "messages")) &&
    checkEnvelopeKeys(body);
  if (misplaced) return { id, dialect, refusal: misplaced };
  if (method) return { id, dialect, method, params };
  const refusal = new AgentError("unknown-method", `Method not found: ${name.slice(0, 100)}`);
  return { id, dialect: presumedDialect(dialects, version), refusal };
}

/** OmniRoute shares its method names with A2A 0.3, so only the params tell them apart. */
function speaksOmniroute(method: string, params: unknown): boolean {
  switch (method) {
    case OMNIROUTE_METHODS.send.name:
    case OMNIROUTE_METHODS.stream.name:
      return has(params, "messages") || has(params, "skill") ||
        (has(params, "message") && has(params.message, "content"));
    case OMNIROUTE_METHODS.get.name:
    case OMNIROUTE_METHODS.cancel.name:
      return has(params, "taskId");
    default:
      return false;
  }
}

function has<Key extends string>(value: unknown, key: Key): value is Record<Key, unknown> {
  return typeof value === "object" && value !== null && key in value;
}
