import { z } from "zod";
import { RpcId, RpcRequest } from "../../schemas/rpc/envelope.ts";
import { AgentError, describeIssues } from "../core/mod.ts";
import type { Dialect, Method } from "./method.ts";

export interface Dialects {
  omniroute: Dialect;
}

/** A request matched to a method, or the reason why it could not be, in the dialect to say it. */
export type Dispatch =
  & { id: RpcId; dialect: Dialect }
  & ({ method: Method; params: unknown } | { refusal: AgentError });

const Envelope = z.compile(RpcRequest);
const WithId = z.object({ id: RpcId });

/** `version` is the request's `A2A-Version`, if it has one. */
export function dispatch(
  dialects: Dialects,
  body: unknown,
  _version: string | undefined,
): Dispatch {
  const dialect = dialects.omniroute;
  const envelope = Envelope.safeParse(body);
  if (!envelope.success) {
    const refusal = body === undefined
      ? new AgentError("not-json", "Parse error: the body is empty")
      : new AgentError("invalid-request", `Invalid request: ${describeIssues(envelope.error)}`);
    return { id: WithId.safeParse(body).data?.id ?? null, dialect, refusal };
  }
  const { id = null, method: name, params } = envelope.data;
  const method = dialect.methods.get(name);
  if (method) return { id, dialect, method, params };
  return { id, dialect, refusal: new AgentError("unknown-method", `Method not found: ${name}`) };
}
