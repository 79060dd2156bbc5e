import { z } from "zod";
import { Timestamp } from "./routes/contract.ts";

const EXAMPLE_ID = "01a3f0c2-7b1e-7000-8d4e-5f6a7b8c9d0e";

const Label = z.string().trim().min(1).max(200)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "Must not hold control characters");

const Name = Label.describe("What it is for, such as the name of the calling agent.");

const Expiry = z.string().trim().pipe(z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  "Expected a date such as 2027-06-30, or a time with its zone, such as 2027-06-30T17:00:00Z",
)).nullable().meta({
  description: "From then on it is refused: a time with its zone, or a date, which begins at " +
    "midnight UTC. Null: never.",
  example: "2099-06-30T17:00:00Z",
});

const keyTerms = {
  name: Name,
  scopes: z.array(z.enum(["manage"])).max(10)
    .describe("Every key may use `/a2a`. `manage` adds management."),
  allowedTargets: z.array(Label).min(1, "Name at least one target, or leave it out to allow all")
    .max(1_000).nullable()
    .describe("The providers, `provider/model` pairs, models and combos it may use. Null: all."),
  budget: z.strictObject({
    usd: z.number().nonnegative().max(1_000_000).describe("0 allows free targets only."),
    period: z.enum(["day", "month"]).describe("Starts at midnight UTC, or on the first."),
  }).nullable().describe("The most it may spend in each period. Null: no limit."),
  requestsPerMinute: z.int().positive().max(1_000_000).nullable()
    .describe("Requests in any 60 seconds, on all nodes together. Null: no limit."),
  tokensPerMinute: z.int().positive().max(1_000_000_000).nullable().describe(
    "Once its calls have used this many tokens in 60 seconds, new work is refused. Null: no limit.",
  ),
  defaultModel: Label.nullable()
    .describe("The model or combo for a request that names none. Null: `auto`, or its one combo."),
  expiresAt: Timestamp.nullable().describe("From then on it is refused. Null: never."),
};

const issued = {
  id: z.string().describe("Also the `owner` of its tasks, spend and decisions."),
  hint: z.string().describe("The secret's last four characters."),
  createdAt: Timestamp,
};

const exampleTerms = {
  name: "research-agent",
  budget: { usd: 5, period: "day" },
  requestsPerMinute: 60,
};
const exampleIssue = { id: EXAMPLE_ID, hint: "x7Qe", createdAt: "2027-01-02T09:30:00.000Z" };
const exampleKey = {
  ...exampleIssue,
  ...exampleTerms,
  scopes: [],
  allowedTargets: null,
  tokensPerMinute: null,
  defaultModel: null,
  expiresAt: null,
};

export const KeyId = z.object({
  id: z.string().meta({ example: "KEY_ID" })
    .describe("The key's id, from creating or listing keys."),
});
export const TokenId = z.object({
  id: z.string().meta({ example: "TOKEN_ID" })
    .describe("The token's id, from creating or listing tokens."),
});

export const ApiKeyPatch = z.strictObject({ ...keyTerms, expiresAt: Expiry }).partial()
  .meta({ id: "ApiKeyPatch", example: { budget: { usd: 50, period: "month" } } });
export type ApiKeyPatch = z.infer<typeof ApiKeyPatch>;

export const NewApiKey = ApiKeyPatch.extend({ name: Name })
  .meta({ id: "NewApiKey", example: exampleTerms });
export type NewApiKey = z.infer<typeof NewApiKey>;

export const ApiKey = z.object({ ...issued, ...keyTerms })
  .meta({ id: "ApiKey", example: exampleKey });
export type ApiKey = z.infer<typeof ApiKey>;

export const CreatedApiKey = ApiKey.extend({ key: z.string().describe("Shown only this once.") })
  .meta({ id: "CreatedApiKey", example: { ...exampleKey, key: "sk-…x7Qe" } });
export type CreatedApiKey = z.infer<typeof CreatedApiKey>;

const tokenTerms = {
  name: Name,
  scope: z.enum(["read", "write"]).describe("`read` allows only GET."),
};
const exampleToken = { ...exampleIssue, name: "monitoring", scope: "read" };

export const NewAccessToken = z.strictObject(tokenTerms)
  .meta({ id: "NewAccessToken", example: { name: "monitoring", scope: "read" } });
export type NewAccessToken = z.infer<typeof NewAccessToken>;

export const AccessTokenPatch = NewAccessToken.partial()
  .meta({ id: "AccessTokenPatch", example: { name: "prometheus" } });
export type AccessTokenPatch = z.infer<typeof AccessTokenPatch>;

export const AccessToken = z.object({ ...issued, ...tokenTerms })
  .meta({ id: "AccessToken", example: exampleToken });
export type AccessToken = z.infer<typeof AccessToken>;

export const CreatedAccessToken = AccessToken
  .extend({ token: z.string().describe("Shown only this once.") })
  .meta({ id: "CreatedAccessToken", example: { ...exampleToken, token: "oma_…x7Qe" } });
export type CreatedAccessToken = z.infer<typeof CreatedAccessToken>;

const Password = z.string().trim().max(1_024);
const EXAMPLE_PASSWORD = "a long phrase of your own";

export const NewPassword = Password.min(8, "Use at least 8 characters");

export const LoginRequest = z.object({
  password: Password.min(1)
    .describe("The operator's password."),
})
  .meta({ id: "LoginRequest", example: { password: EXAMPLE_PASSWORD } });

export const PasswordChange = z.strictObject({
  password: NewPassword.describe("The new password."),
  currentPassword: Password.optional()
    .describe("Needed with the login cookie, once a password exists. Checked whenever given."),
}).meta({ id: "PasswordChange", example: { password: EXAMPLE_PASSWORD } });
export type PasswordChange = z.infer<typeof PasswordChange>;

export const AuthStatus = z.object({
  authenticated: z.boolean().describe("Whether this request may use the management routes."),
  credential: z.enum(["operator", "key", "token", "session", "setup"]).nullable()
    .describe("The kind of credential it carries; `operator` is `OMNIROUTE_API_KEY`."),
  scope: z.enum(["read", "write"]).nullable()
    .describe("What it may do on the management routes: `read` allows only GET."),
  refusal: z.enum(["expired", "revoked", "setup-used", "unknown"]).nullable().describe(
    "Why the key, token or cookie that it carries is not accepted. A login that was ended by a " +
      "new password, or with the key that made it, is `revoked`.",
  ),
  loggedIn: z.boolean().describe("Whether it carries a valid login cookie."),
  loginExpiresAt: Timestamp.nullable().describe("When that login ends."),
  needsSetup: z.boolean()
    .describe("Whether no management credential exists, so that the set-up token is in force."),
  hasPassword: z.boolean().describe("Whether a password has been set."),
  needsCurrentPassword: z.boolean()
    .describe("Whether this credential must give `currentPassword` to change the password."),
  agentNeedsKey: z.boolean().describe("Whether `/a2a` needs a key or a login from this sender."),
}).meta({
  id: "AuthStatus",
  example: {
    authenticated: false,
    credential: null,
    scope: null,
    refusal: null,
    loggedIn: false,
    loginExpiresAt: null,
    needsSetup: false,
    hasPassword: true,
    needsCurrentPassword: false,
    agentNeedsKey: true,
  },
});
export type AuthStatus = z.infer<typeof AuthStatus>;
