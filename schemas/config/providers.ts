import { z } from "zod";

const Name = z.string().min(1);
const Count = z.int().positive();
const Rate = z.number().nonnegative();
const HeaderName = z.string().toLowerCase()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, "Not a valid header name");
const HeaderValue = z.string()
  .regex(/^[\x20-\x7e]+$/, "Must be one line of plain ASCII, and not empty");

export const Protocol = z.enum(["openai", "anthropic", "gemini", "openai-responses"]);
export type Protocol = z.infer<typeof Protocol>;

export const ModelUse = z.enum(["general", "coding", "fast", "smart"]);
export type ModelUse = z.infer<typeof ModelUse>;

const rates = {
  input: Rate.describe("For the prompt."),
  output: Rate.describe("For the answer and its reasoning."),
  cacheRead: Rate.optional().describe("Defaults to `input`."),
  cacheWrite: Rate.optional().describe("Defaults to `input`."),
};

const ExtraBody = z.record(z.string(), z.unknown());

const ModelEntry = z.strictObject({
  extends: Name.optional()
    .describe("The catalog model that it is, as for an Azure deployment with a name of its own."),
  protocol: Protocol.optional().describe("Defaults to its provider's."),
  contextWindow: Count.optional().describe("Tokens of prompt and answer together."),
  maxOutputTokens: Count.optional().describe("The longest answer that it can give, in tokens."),
  price: z.strictObject({
    ...rates,
    tiers: z.array(
      z.strictObject({ aboveInputTokens: Count.describe("Where the tier begins."), ...rates }),
    ).optional()
      .describe("Rates for the whole call once its prompt is longer than `aboveInputTokens`."),
  }).optional().describe("USD per million tokens. 0 is free; no price is unknown."),
  images: z.boolean().optional().describe("False keeps images away from this model."),
  pdfs: z.boolean().optional().describe("False keeps PDFs away from this model."),
  tools: z.boolean().optional().describe("False keeps requests with tools away from this model."),
  reasoning: z.boolean().optional().describe("Whether it reasons before it answers."),
  extraBody: ExtraBody.optional().describe("Added to each request's body, over the provider's."),
  sampling: z.boolean().optional().describe("False leaves out `temperature` and `top_p`."),
  uses: z.array(ModelUse).optional()
    .describe("What `auto` may choose it for. Empty keeps it out of `auto`."),
});
export type ModelEntry = z.output<typeof ModelEntry>;

export const ProviderEntry = z.strictObject({
  extends: Name.optional().describe("The catalog provider to start from; by default, its own id."),
  name: Name.optional().describe("Shown to people."),
  protocol: Protocol.optional()
    .describe("Defaults to the catalog's, else `openai`."),
  baseUrl: Name.optional().describe("Includes the version segment, such as `/v1`."),
  apiKeys: z.array(HeaderValue.regex(/^(?!\$)/, "Write a variable as ${NAME}")).optional()
    .describe("None, one or several. Defaults to the catalog provider's key variable."),
  oauth: z.strictObject({
    tokenUrl: Name.describe("The token endpoint."),
    clientId: Name.describe("The client's id."),
    clientSecret: Name.describe("The client's secret."),
    clientAuth: z.enum(["basic", "post"]).default("basic")
      .describe("Whether the secret goes in the Authorization header or in the form."),
    scope: Name.optional().describe("The scopes to ask for, with spaces between them."),
    audience: Name.optional().describe("The API that the token is for."),
  }).optional().describe("OAuth 2 client credentials, in place of `apiKeys`."),
  serviceAccount: Name.optional()
    .describe("The JSON text of a Google service account's key, in place of `apiKeys`."),
  quota: z.strictObject({
    requestsPerMinute: Count.optional().describe("Calls in a minute."),
    requestsPerDay: Count.optional().describe("Calls in a day."),
    tokensPerMinute: Count.optional().describe("Tokens in a minute."),
    tokensPerDay: Count.optional().describe("Tokens in a day."),
  }).optional().describe("Limits of each key."),
  models: z.record(Name, ModelEntry).optional()
    .describe("Adds models, or overrides the catalog's."),
  auto: z.array(Name).optional()
    .describe("The only models `auto` may choose here, in place of the catalog's short list."),
  freeTier: z.boolean().optional().describe("Whether reports say that it has a free tier."),
  noAuth: z.boolean().optional().describe("True for a provider that takes no key."),
  local: z.boolean().optional()
    .describe("Whether reports call it local. By default, whether its address is private."),
  gateway: z.boolean().optional()
    .describe("True for a full OmniRoute gateway, which takes any model or combo name."),
  stopsOnDisconnect: z.boolean().optional().describe(
    "Whether it stops writing and billing a stream when the connection closes. Where it may " +
      "not, a budget is charged the whole output cap for a call that is broken off.",
  ),
  maxTokensField: z.enum(["max_tokens", "max_completion_tokens"]).optional()
    .describe("The name of the output cap in the OpenAI protocol."),
  streamOptions: z.boolean().optional()
    .describe("False for a server that refuses `stream_options`."),
  anthropicVersion: HeaderValue.optional().describe("Defaults to 2023-06-01."),
  authHeader: HeaderName.optional()
    .describe("The header that carries the key. `authorization` gets a bearer token."),
  headers: z.record(HeaderName, HeaderValue).optional().describe("Sent with every call."),
  extraBody: ExtraBody.optional().describe("Added to each request's body."),
});
export type ProviderEntry = z.output<typeof ProviderEntry>;

export const providerSections = {
  providers: z.record(Name, ProviderEntry).optional()
    .describe("The providers to use, by id. With none, they are found from the environment."),
  timeouts: z.strictObject({
    firstTokenMs: Count.default(120_000).describe("For a stream's first token."),
    idleMs: Count.default(60_000).describe("Between a stream's tokens."),
    streamMs: Count.default(7_200_000).describe("From a stream's first token to its last."),
    totalMs: Count.default(600_000).describe("For a call that is not streamed."),
  }).prefault({}).describe("How long a provider may take."),
};
