import { z } from "zod";
import {
  AccessToken,
  AccessTokenPatch,
  ApiKey,
  ApiKeyPatch,
  AuthStatus,
  CreatedAccessToken,
  CreatedApiKey,
  KeyId,
  LoginRequest,
  NewAccessToken,
  NewApiKey,
  PasswordChange,
  TokenId,
} from "../credentials.ts";
import { type AccessLevel, defineRoute, errorReply, jsonBody, jsonReply } from "./contract.ts";

export const SESSION_COOKIE = "omniroute_session";

function bearer(description: string): { type: "http"; scheme: "bearer"; description: string } {
  return { type: "http", scheme: "bearer", description };
}

export const SECURITY_SCHEMES = {
  apiKey: bearer("`OMNIROUTE_API_KEY`, or a key from `POST /api/keys`."),
  apiKeyHeader: {
    type: "apiKey",
    in: "header",
    name: "x-api-key",
    description: "The same keys as `apiKey`, as Anthropic's clients send them.",
  },
  managementToken: bearer(
    "`OMNIROUTE_API_KEY`, a key with the scope `manage`, an `oma_` access token, or the set-up " +
      "token that a new server prints.",
  ),
  loginCookie: {
    type: "apiKey",
    in: "cookie",
    name: SESSION_COOKIE,
    description: "Set by `POST /api/auth/login`, with the server's id after the name so that two " +
      "servers can share a host. The plain name works too.",
  },
} as const;

const SCHEMES_BY_LEVEL: Record<AccessLevel, (keyof typeof SECURITY_SCHEMES)[]> = {
  public: [],
  agent: ["apiKey", "loginCookie"],
  inference: ["apiKey", "apiKeyHeader", "loginCookie"],
  own: ["apiKey", "managementToken", "loginCookie"],
  tasks: ["managementToken", "loginCookie", "apiKey"],
  delegate: ["managementToken", "loginCookie", "apiKey"],
  manage: ["managementToken", "loginCookie"],
  credentials: ["managementToken", "loginCookie"],
};

/** An operation's OpenAPI `security`: any one of the entries will do. */
export function securityOf(level: AccessLevel): Record<string, string[]>[] {
  return SCHEMES_BY_LEVEL[level].map((scheme) => ({ [scheme]: [] }));
}

const tags = ["Access"];
const Success = z.object({ success: z.literal(true).describe("Always true.") })
  .meta({ id: "Success", example: { success: true } });
const badBody = errorReply("The body is not valid; the field is named.");
const unknownId = errorReply("Nothing has this id, or it was revoked.");
const throttled = errorReply("Too many wrong passwords; see `Retry-After`.");

export const createKey = defineRoute({
  method: "post",
  path: "/api/keys",
  "x-access": "credentials",
  operationId: "createKey",
  tags,
  summary: "Create an API key",
  description: "The key is in this reply only; the server keeps its hash. From the first key " +
    "on, `/a2a` needs one. Sent with the set-up token, this spends that token and sets the " +
    "login cookie.",
  request: { body: jsonBody(NewApiKey, "The key's name and limits.") },
  responses: { 201: jsonReply(CreatedApiKey, "The new key."), 400: badBody },
});

export const listKeys = defineRoute({
  method: "get",
  path: "/api/keys",
  "x-access": "manage",
  operationId: "listKeys",
  tags,
  summary: "List API keys",
  description: "Every key that has not been revoked, oldest first, without its secret.",
  request: {
    query: z.object({
      revoked: z.enum(["true", "false"]).optional()
        .describe("`true` lists the revoked keys instead, whose ids still stand in past spend."),
    }),
  },
  responses: {
    200: jsonReply(
      z.object({ keys: z.array(ApiKey).describe("The keys, oldest first.") }),
      "The keys.",
    ),
  },
});

export const updateKey = defineRoute({
  method: "patch",
  path: "/api/keys/{id}",
  "x-access": "credentials",
  operationId: "updateKey",
  tags,
  summary: "Change an API key",
  description: "Changes the given fields from the key's next request on. `null` lifts a limit.",
  request: { params: KeyId, body: jsonBody(ApiKeyPatch, "The fields to change.") },
  responses: { 200: jsonReply(ApiKey, "The key as it now is."), 400: badBody, 404: unknownId },
});

export const rotateKey = defineRoute({
  method: "post",
  path: "/api/keys/{id}/rotate",
  "x-access": "credentials",
  operationId: "rotateKey",
  tags,
  summary: "Give an API key a new secret",
  description: "The old secret is refused from now on. The key keeps its id, limits, spend and " +
    "tasks. The new secret is in this reply only.",
  request: { params: KeyId },
  responses: { 200: jsonReply(CreatedApiKey, "The key, with its new secret."), 404: unknownId },
});

export const revokeKey = defineRoute({
  method: "delete",
  path: "/api/keys/{id}",
  "x-access": "credentials",
  operationId: "revokeKey",
  tags,
  summary: "Revoke an API key",
  description:
    "The key is refused from now on, and its tasks, streams, webhooks and logins end on " +
    "every node. Revoking the last key reopens nothing.",
  request: { params: KeyId },
  responses: { 200: jsonReply(Success, "The key is revoked."), 404: unknownId },
});

export const createToken = defineRoute({
  method: "post",
  path: "/api/tokens",
  "x-access": "credentials",
  operationId: "createToken",
  tags,
  summary: "Create an access token",
  description: "An `oma_` token is good for management and not for `/a2a`. It is in this reply " +
    "only. Sent with the set-up token, this spends that token and sets the login cookie.",
  request: { body: jsonBody(NewAccessToken, "The token's name and scope.") },
  responses: { 201: jsonReply(CreatedAccessToken, "The new token."), 400: badBody },
});

export const listTokens = defineRoute({
  method: "get",
  path: "/api/tokens",
  "x-access": "manage",
  operationId: "listTokens",
  tags,
  summary: "List access tokens",
  description: "Every token that has not been revoked, oldest first, without its secret.",
  responses: {
    200: jsonReply(
      z.object({
        tokens: z.array(AccessToken)
          .describe("The tokens, oldest first."),
      }),
      "The tokens.",
    ),
  },
});

export const updateToken = defineRoute({
  method: "patch",
  path: "/api/tokens/{id}",
  "x-access": "credentials",
  operationId: "updateToken",
  tags,
  summary: "Change an access token",
  description: "Changes the token's name or scope from its next request on.",
  request: { params: TokenId, body: jsonBody(AccessTokenPatch, "The fields to change.") },
  responses: {
    200: jsonReply(AccessToken, "The token as it now is."),
    400: badBody,
    404: unknownId,
  },
});

export const revokeToken = defineRoute({
  method: "delete",
  path: "/api/tokens/{id}",
  "x-access": "credentials",
  operationId: "revokeToken",
  tags,
  summary: "Revoke an access token",
  description: "The token is refused from now on, and the logins made from it end.",
  request: { params: TokenId },
  responses: { 200: jsonReply(Success, "The token is revoked."), 404: unknownId },
});

export const login = defineRoute({
  method: "post",
  path: "/api/auth/login",
  "x-access": "public",
  operationId: "login",
  tags,
  summary: "Log in",
  description: "Trades the password for an HttpOnly cookie, good for management and `/a2a`.",
  request: { body: jsonBody(LoginRequest, "The operator's password.") },
  responses: {
    200: jsonReply(Success, "Logged in; the cookie is set."),
    400: badBody,
    401: errorReply("The password is wrong, or none has been set."),
    403: errorReply("The request came from another site's page."),
    429: throttled,
  },
});

export const logout = defineRoute({
  method: "post",
  path: "/api/auth/logout",
  "x-access": "public",
  operationId: "logout",
  tags,
  summary: "Log out",
  description: "Ends the cookie's session, on every node, and clears the cookie.",
  responses: {
    200: jsonReply(Success, "Logged out."),
    403: errorReply("The request came from another site's page."),
  },
});

export const setPassword = defineRoute({
  method: "post",
  path: "/api/auth/password",
  "x-access": "credentials",
  operationId: "setPassword",
  tags,
  summary: "Set or change the password",
  description: "Ends every login session, and starts a new one for the caller. A login made from " +
    "a key or token ends with it.",
  request: { body: jsonBody(PasswordChange, "The new password.") },
  responses: {
    200: jsonReply(Success, "The password is set, and so is a new cookie."),
    400: badBody,
    403: errorReply("`currentPassword` is wrong."),
    429: throttled,
  },
});

export const getAuthStatus = defineRoute({
  method: "get",
  path: "/api/auth/status",
  "x-access": "public",
  operationId: "getAuthStatus",
  tags,
  summary: "See whether you are logged in",
  description: "Tells a user interface whether to show set-up, the login form or its pages.",
  responses: { 200: jsonReply(AuthStatus, "The caller's standing.") },
});
