import { z } from "zod";
import { AccessToken, ApiKey } from "../../schemas/credentials.ts";
import type { Caller } from "../core/mod.ts";
import { sql, type Statement } from "../store/mod.ts";

const COLUMNS = { id: true, createdAt: true } as const;

const { tokensPerMinute, defaultModel, expiresAt } = ApiKey.shape;

const Details = z.discriminatedUnion("kind", [
  ApiKey.omit(COLUMNS).extend({
    kind: z.literal("key"),
    // Keys in a store of format 8 lack these.
    tokensPerMinute: tokensPerMinute.default(null),
    defaultModel: defaultModel.default(null),
    expiresAt: expiresAt.default(null),
  }),
  AccessToken.omit(COLUMNS).extend({ kind: z.literal("token") }),
  z.object({
    kind: z.literal("session"),
    expiresAt: z.number(),
    /** The key or token that the login was made from, and ends with. */
    parent: z.object({ id: z.string(), seal: z.string() }).optional(),
  }),
  // `rotated` is a key's former secret, kept so that it is known for what it was.
  z.object({ kind: z.enum(["password", "setup", "rotated"]) }),
]);

/** What a credential allows. `operator` is `OMNIROUTE_API_KEY`, which is never stored. */
export type Details = z.infer<typeof Details> | { kind: "operator" };
export type Kind = Details["kind"];

export interface Credential {
  id: string;
  secretHash: string;
  createdAt: number;
  details: Details;
  /** Whoever presents it. */
  caller: Caller;
}

export const CredentialRow = z.object({
  id: z.string(),
  secret_hash: z.string(),
  details: z.string().transform((json): unknown => JSON.parse(json)).pipe(Details),
  created_at: z.number(),
  revoked: z.number(),
});
export type CredentialRow = z.infer<typeof CredentialRow>;

export function buildCredential(
  fields: Omit<Credential, "caller">,
  revoked?: AbortSignal,
): Credential {
  return { ...fields, caller: { ...describeCaller(fields.id, fields.details), revoked } };
}

function describeCaller(id: string, details: Details): Caller {
  switch (details.kind) {
    case "key":
      return {
        owner: id,
        name: details.name,
        manages: details.scopes.includes("manage"),
        allowedTargets: details.allowedTargets ?? undefined,
        budget: details.budget ?? undefined,
        defaultModel: details.defaultModel ?? undefined,
      };
    case "token":
      return { owner: id, name: details.name, manages: true };
    case "session":
      return { owner: "login", manages: true };
    default:
      return { owner: details.kind, manages: true };
  }
}

export function isReadOnly({ details }: Credential): boolean {
  return details.kind === "token" && details.scope === "read";
}

/** Whether it lets the operator make further credentials, and is more than a passing login. */
export function keepsOperatorIn(credential: Credential, now: number): boolean {
  const { kind } = credential.details;
  if (kind === "session" || kind === "setup" || hasExpired(credential, now)) return false;
  return credential.caller.manages && !isReadOnly(credential);
}

export function hasExpired({ details }: Credential, now: number): boolean {
  if (details.kind === "session") return details.expiresAt <= now;
  return details.kind === "key" && details.expiresAt !== null &&
    Date.parse(details.expiresAt) <= now;
}

/** When the id is taken, only the secret is replaced. */
export function insertion(credential: Omit<Credential, "caller">, revoked = false): Statement {
  const { id, secretHash, details, createdAt } = credential;
  return sql(
    `INSERT INTO credentials (id, kind, secret_hash, details, created_at, revoked)
      VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET secret_hash = excluded.secret_hash`,
    id,
    details.kind,
    secretHash,
    JSON.stringify(details),
    createdAt,
    Number(revoked),
  );
}

export function deletion(id: string): Statement {
  return sql("DELETE FROM credentials WHERE id = ?", id);
}

export function deletionOfAll(kind: Kind): Statement {
  return sql("DELETE FROM credentials WHERE kind = ?", kind);
}
