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

/** The login cookie, under this server's own name for it or under the plain one. */
export function sessionSecret(request: Request, cookieName: string): string | undefined {
  const header = request.headers.get("cookie");
  if (header === null) return undefined;
  const cookies = parseCookies(header);
  return cookies[cookieName] ?? cookies[SESSION_COOKIE];
}
