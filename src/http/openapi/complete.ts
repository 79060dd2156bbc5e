import { securityOf } from "../../../schemas/routes/access.ts";
import { type Contract, errorReply } from "../../../schemas/routes/contract.ts";

const HEADERS: Record<string, Record<string, string>> = {
  401: { "WWW-Authenticate": "Names the `Bearer` scheme." },
  429: { "Retry-After": "How many seconds to wait." },
};

/** Adds the refusals that the access policy, the body reader and the validator can give a route. */
export function withImpliedRefusals(contract: Contract): Contract {
  const guarded = contract["x-access"] !== "public";
  const { body, query } = contract.request ?? {};
  const refusals: [status: number, applies: unknown, description: string][] = [
    [
      400,
      body ?? query ?? contract.path.startsWith("/api/"),
      "The input is not valid; the field is named.",
    ],
    [401, guarded, "The credential is missing or wrong."],
    [403, guarded, "The credential, or the caller's origin, may not do this."],
    [413, body, "The body is over the size limit."],
    [429, guarded || body, "Over a rate or concurrency limit."],
  ];
  const implied = refusals.filter(([, applies]) => applies)
    .map(([status, , description]) => [status, errorReply(description)]);
  return { ...contract, responses: { ...Object.fromEntries(implied), ...contract.responses } };
}

/** Adds the security of a route's access level, and the headers that its refusals carry. */
export function withSecurity(contract: Contract): Contract {
  const responses = Object.entries(contract.responses).map(([status, response]) => {
    const headers = Object.entries(HEADERS[status] ?? {})
      .map(([name, description]) => [name, { description, schema: { type: "string" } }]);
    return [status, { ...(headers[0] && { headers: Object.fromEntries(headers) }), ...response }];
  });
  const security = securityOf(contract["x-access"]);
  return { ...contract, security, responses: Object.fromEntries(responses) };
}
