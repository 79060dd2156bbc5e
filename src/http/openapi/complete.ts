import { securityOf } from "../../../schemas/routes/access.ts";
import { type Contract, errorReply } from "../../../schemas/routes/contract.ts";

type Responses = Contract["responses"];

const HEADERS: Record<string, Record<string, string>> = {
  401: { "WWW-Authenticate": "Names the `Bearer` scheme." },
  429: { "Retry-After": "How many seconds to wait." },
};

/** The refusals that the access policy, the body reader and the validator can give a route. */
function impliedRefusals({ request, "x-access": level }: Contract): [number, string][] {
  const guarded = level !== "public";
  const hasBody = request?.body !== undefined;
  const candidates: [number, boolean, string][] = [
    [400, hasBody || request?.query !== undefined, "The input is not valid; the field is named."],
    [401, guarded, "The credential is missing or wrong."],
    [403, guarded, "The credential, or the caller's origin, may not do this."],
    [413, hasBody, "The body is over the size limit."],
    [429, guarded || hasBody, "Over a rate or concurrency limit."],
  ];
  return candidates.filter(([, applies]) => applies).map(([status, , text]) => [status, text]);
}

function withHeaders(status: string, response: Responses[string]): Responses[string] {
  const headers = Object.entries(HEADERS[status] ?? {})
    .map(([name, description]) => [name, { description, schema: { type: "string" } }]);
  return headers.length > 0 ? { headers: Object.fromEntries(headers), ...response } : response;
}

/** Adds to a contract what follows from its access level and inputs. */
export function complete(contract: Contract): Contract {
  // A binding with an error shape of its own uses it for every refusal.
  const [, ownError] = Object.entries(contract.responses).find(([status]) => +status >= 400) ?? [];
  const implied = impliedRefusals(contract).map(([status, description]) => [
    status,
    { ...errorReply(description), ...ownError, description },
  ]);
  const responses: Responses = { ...Object.fromEntries(implied), ...contract.responses };
  return {
    security: securityOf(contract["x-access"]),
    ...contract,
    responses: Object.fromEntries(
      Object.entries(responses).map(([status, reply]) => [status, withHeaders(status, reply)]),
    ),
  };
}
