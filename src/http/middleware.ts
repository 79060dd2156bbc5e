import { z } from "zod";
import type { AccessLevel, Contract } from "../../schemas/routes/contract.ts";
import { AgentError, describeIssues, JsonLiterals, type MemoryPool } from "../core/mod.ts";
import type { BodyReader } from "./body.ts";
import type { ApiContext, Middleware } from "./context.ts";

type BodyContract = NonNullable<NonNullable<Contract["request"]>["body"]>;

export function readJsonBody(reader: BodyReader, pool: MemoryPool, level: AccessLevel): Middleware {
  const limit = level === "public" ? "publicBodyBytes" : "bodyBytes";
  return async (c, next) => {
    const { owner, confirm } = c.get("caller");
    // Logins and management have shares of their own, which their caller's tasks cannot use up.
    const share = level === "agent" ? owner : `${level} ${owner}`;
    const memory = c.get("resources").use(pool.lease(share));
    c.set("memory", memory);
    const literals = new JsonLiterals();
    c.set("body", await reader.read(c.req.raw, memory, limit, literals));
    // A body can take minutes to arrive.
    confirm?.();
    await literals.lendTo(next);
  };
}

/** Checks `c.var.body` against the contract, for `c.req.valid("json")`. */
export function validateBody({ content }: BodyContract): Middleware {
  const json = content["application/json"];
  const schema = json && "schema" in json ? json.schema : undefined;
  if (!(schema instanceof z.ZodType)) throw new Error("A REST route's body needs a Zod schema");
  return (c, next) => {
    const parsed = schema.safeParse(c.get("body") ?? {});
    if (!parsed.success) throw invalidInput(parsed.error);
    c.req.addValidatedData("json", parsed.data ?? {});
    return next();
  };
}

/** A parameter that was ignored would give the answer to another question. */
export function refuseUnknownQuery({ method, path, request }: Contract): Middleware {
  const query = request?.query instanceof z.ZodPipe ? request.query.in : request?.query;
  const known = query instanceof z.ZodObject ? Object.keys(query.shape) : [];
  const advice = known.length > 0 ? `takes ${known.join(", ")}` : "takes none";
  return (c, next) => {
    const unknown = Object.keys(c.req.query()).find((name) => !known.includes(name));
    if (unknown === undefined) return next();
    const name = unknown.slice(0, 100).toWellFormed();
    const message = `${name}: unknown query parameter. ${method.toUpperCase()} ${path} ${advice}.`;
    throw new AgentError("invalid-params", message);
  };
}

/** Elsewhere than under /api clients add parameters of their own, but these two decide the bill. */
export function refuseMisplacedQuery({ path }: Contract, { req }: ApiContext): void {
  if (!req.url.includes("?") || !/^\/(a2a|v1)\b/.test(path)) return;
  const name = Object.keys(req.query()).map((typed) => typed.trim().toLowerCase())
    .find((name) => name === "budget" || name === "model");
  if (name === undefined) return;
  const inV1 = name === "budget" ? "the header x-omniroute-budget" : "the body's field model";
  const place = path.startsWith("/v1") ? inV1 : `metadata.${name}`;
  throw new AgentError("invalid-params", `${name} is not read from the query. Put it in ${place}.`);
}

export function invalidInput(error: z.core.$ZodError): AgentError {
  return new AgentError("invalid-params", describeIssues(error));
}
