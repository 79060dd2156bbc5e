import { setCookie } from "hono/cookie";
import type { AuthStatus } from "../../../schemas/credentials.ts";
import * as routes from "../../../schemas/routes/access.ts";
import { type Access, type Credential, isReadOnly, type Session } from "../../access/mod.ts";
import { isoTime, SECOND } from "../../core/mod.ts";
import type { Routing } from "../../routing/mod.ts";
import type { Api, ApiContext } from "../api.ts";
import { checkKeyTargets } from "./key_targets.ts";

const SUCCESS = { success: true } as const;
const NO_STORE = { "Cache-Control": "no-store" };

export function mountAccessRoutes(api: Api, access: Access, routing: Routing): void {
  mountKeyRoutes(api, access, routing);
  mountLoginRoutes(api, access);
}

function mountKeyRoutes(api: Api, access: Access, routing: Routing): void {
  const { issuer, policy, logins } = access;

  /** A browser that has just spent the set-up token stays in, by a cookie. */
  async function issue<Issued>(
    c: ApiContext,
    create: (author: Credential) => Promise<Issued>,
  ): Promise<Issued> {
    const author = policy.requireAuthor(c.req.raw);
    const issued = await create(author);
    if (author.details.kind === "setup") sendSession(c, access, await logins.startSession(author));
    return issued;
  }

  api.route(routes.createKey, async (c) => {
    checkKeyTargets(routing, c.req.valid("json"));
    const key = await issue(c, (author) => issuer.createKey(c.req.valid("json"), author));
    return c.json(key, 201, NO_STORE);
  });
  api.route(routes.listKeys, (c) => {
    return c.json({ keys: issuer.listKeys(c.req.valid("query").revoked === "true") }, 200);
  });
  api.route(routes.updateKey, async (c) => {
    const { id } = c.req.valid("param");
    checkKeyTargets(routing, c.req.valid("json"), await issuer.getKey(id));
    const { caller } = policy.requireAuthor(c.req.raw);
    return c.json(await issuer.updateKey(id, c.req.valid("json"), caller), 200);
  });
  api.route(routes.rotateKey, async (c) => {
    return c.json(await issuer.rotateKey(c.req.valid("param").id, c.var.caller), 200, NO_STORE);
  });
  api.route(routes.revokeKey, async (c) => {
    await issuer.revoke("key", c.req.valid("param").id, c.var.caller);
    return c.json(SUCCESS, 200);
  });

  api.route(routes.createToken, async (c) => {
    const token = await issue(c, (author) => issuer.createToken(c.req.valid("json"), author));
    return c.json(token, 201, NO_STORE);
  });
  api.route(routes.listTokens, (c) => c.json({ tokens: issuer.listTokens() }, 200));
  api.route(routes.updateToken, async (c) => {
    const { id } = c.req.valid("param");
    const { caller } = policy.requireAuthor(c.req.raw);
    return c.json(await issuer.updateToken(id, c.req.valid("json"), caller), 200);
  });
  api.route(routes.revokeToken, async (c) => {
    await issuer.revoke("token", c.req.valid("param").id, c.var.caller);
    return c.json(SUCCESS, 200);
  });
}

function mountLoginRoutes(api: Api, access: Access): void {
  const { policy, logins, network } = access;

  api.route(routes.login, async (c) => {
    policy.refuseCrossSite(c.req.raw);
    const address = network.clientAddress(c.req.raw, c.env);
    sendSession(c, access, await logins.logIn(c.req.valid("json").password, address));
    return c.json(SUCCESS, 200, NO_STORE);
  });
  api.route(routes.logout, async (c) => {
    policy.refuseCrossSite(c.req.raw);
    const session = access.authenticator.findSession(c.req.raw);
    if (session) await logins.endSession(session);
    sendSession(c, access, { secret: "", lifetimeMs: 0 });
    return c.json(SUCCESS, 200);
  });
  api.route(routes.setPassword, async (c) => {
    const address = network.clientAddress(c.req.raw, c.env);
    const author = policy.requireAuthor(c.req.raw);
    await logins.setPassword(c.req.valid("json"), author, address);
    sendSession(c, access, await logins.startSession(author));
    return c.json(SUCCESS, 200, NO_STORE);
  });
  api.route(routes.getAuthStatus, (c) => c.json(describeStanding(c, access), 200, NO_STORE));
}

function describeStanding({ req: { raw: request }, env }: ApiContext, access: Access): AuthStatus {
  const { authenticator, policy, logins } = access;
  const credential = authenticator.identify(request);
  const kind = credential?.details.kind;
  const login = authenticator.findSession(request)?.details;
  const authenticated = policy.manages(request, env);
  const scope = credential && isReadOnly(credential) ? "read" : "write";
  return {
    authenticated,
    credential: kind === undefined || kind === "password" || kind === "rotated" ? null : kind,
    scope: authenticated ? scope : null,
    refusal: credential ? null : authenticator.explainRefusal(request) ?? null,
    loggedIn: login !== undefined,
    loginExpiresAt: login?.kind === "session" ? isoTime(login.expiresAt) : null,
    needsSetup: access.setupToken !== undefined,
    hasPassword: logins.hasPassword,
    needsCurrentPassword: logins.needsCurrentPassword(credential),
    agentNeedsKey: policy.needsKeyFrom(request, env),
  };
}

function sendSession(c: ApiContext, access: Access, { secret, lifetimeMs }: Session): void {
  // A browser names the page's origin, which shows TLS that ends at a proxy.
  const origin = c.req.header("origin") ?? access.baseUrl(c.req.raw, c.env);
  setCookie(c, access.cookieName, secret, {
    httpOnly: true,
    sameSite: "Strict",
    secure: origin.startsWith("https:"),
    maxAge: Math.ceil(lifetimeMs / SECOND),
  });
}
