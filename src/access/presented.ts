import { parse as parseCookies } from "hono/utils/cookie";
import { SESSION_COOKIE } from "../../schemas/routes/access.ts";

// The scheme's letter case is free in HTTP; a tab after it is not.
const BEARER = /^bearer +(?=\S)/i;

/** The key or token that a request carries. `loosely` also takes a bare one, or `x-api-key`. */
export function presentedSecret({ headers }: Request, loosely: boolean): string | undefined {
  const header = headers.get("authorization");
  if (loosely) return header?.replace(/^bearer\s+/i, "") ?? headers.get("x-api-key") ?? undefined;
  const scheme = header && BEARER.exec(header);
  return scheme ? header.slice(scheme[0].length) : undefined;
}

export function sessionSecret(request: Request): string | undefined {
  const cookies = request.headers.get("cookie");
  return cookies === null ? undefined : parseCookies(cookies, SESSION_COOKIE)[SESSION_COOKIE];
}
