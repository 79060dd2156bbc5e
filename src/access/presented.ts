import { parse as parseCookies } from "hono/utils/cookie";
import { SESSION_COOKIE } from "../../schemas/routes/access.ts";

// The scheme's letter case is free in HTTP; a tab after it is not.
const BEARER = /^bearer +(?=\S)/i;

/** The secret in `Authorization`. `loosely` also takes one with no `Bearer` before it. */
export function authorizationSecret(request: Request, loosely: boolean): string | undefined {
  const header = request.headers.get("authorization");
  if (header === null) return undefined;
  const scheme = (loosely ? /^(bearer\s+)?/i : BEARER).exec(header);
  return scheme === null ? undefined : header.slice(scheme[0].length);
}

/** The key or token that a request carries. `loosely` also looks in `x-api-key`. */
export function presentedSecret(request: Request, loosely: boolean): string | undefined {
  const secret = authorizationSecret(request, loosely);
  return secret ?? (loosely ? request.headers.get("x-api-key") ?? undefined : undefined);
}

export function sessionSecret(request: Request): string | undefined {
  const cookies = request.headers.get("cookie");
  return cookies === null ? undefined : parseCookies(cookies, SESSION_COOKIE)[SESSION_COOKIE];
}
