import { z } from "zod";
import { Protocol } from "../config/providers.ts";
import { defineRoute, errorReply, jsonBody, JsonObject, jsonReply, Timestamp } from "./contract.ts";

const CatalogEntry = z.object({
  id: z.string().describe("Its name in the config, as in `providers: { groq: {} }`."),
  name: z.string().describe("Shown to people."),
  aliases: z.array(z.string()).describe("Other ids that mean the same provider."),
  protocol: Protocol.describe("The protocol it is called in, unless a model has its own."),
  baseUrl: z.string().describe("Its address, with `${NAME}` for each of `addressVariables`."),
  addressVariables: z.array(z.string())
    .describe("The variables that complete its address, such as a region. Or give `baseUrl`."),
  keyVariables: z.array(z.string()).describe("The first of these that is set holds its key."),
  credential: z.enum(["api-key", "service-account", "none"])
    .describe("What it needs: `apiKeys`, `serviceAccount` or nothing."),
  foundByKey: z.boolean()
    .describe("Whether its key variable alone switches it on. The others must be named."),
  local: z.boolean().describe("Whether it is a server that you run yourself."),
  freeTier: z.boolean().describe("Whether it is known to have a free tier."),
  modelCount: z.int()
    .describe("The models that the catalog knows. With 0, the provider is asked for them."),
  capabilities: z.array(z.string())
    .describe(
      "Of `chat`, `vision`, `pdf`, `reasoning`, `local` and `free`, those it is known for.",
    ),
  pricesUpdatedAt: Timestamp.nullable()
    .describe("When its prices were read. Null when the catalog has none."),
}).meta({ id: "CatalogEntry" });
export type CatalogEntry = z.output<typeof CatalogEntry>;

const PriceAge = z.object({
  updatedAt: Timestamp.describe("When the last feed was read, or else the built-in prices' date."),
  ageDays: z.int().describe("Whole days since then."),
  source: z.string().describe("Where the prices came from."),
}).meta({ id: "PriceAge", description: "How old the catalog's prices are." });
export type PriceAge = z.output<typeof PriceAge>;

const CatalogUpdate = z.object({
  providers: z.int().describe("How many of the catalog's providers the feed covered."),
  models: z.int().describe("How many chat models it gave for them."),
  prices: PriceAge,
}).meta({ id: "CatalogUpdate" });
export type CatalogUpdate = z.output<typeof CatalogUpdate>;

const UpdateRequest = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).max(2048).optional()
    .describe("Where to fetch the feed. Defaults to `catalog.feed` in the config."),
  feed: z.union([JsonObject, z.string()]).optional()
    .describe("The feed itself, in place of `url`. Send a large one as a string of JSON text."),
}).refine(({ url, feed }) => url === undefined || feed === undefined, "Give url or feed, not both")
  .meta({
    id: "CatalogUpdateRequest",
    example: { feed: { openai: { models: { "gpt-4o": { tool_call: true } } } } },
  });

const common = { "x-access": "manage" as const, tags: ["Routing"] };

export const getCatalog = defineRoute({
  ...common,
  method: "get",
  path: "/api/catalog",
  operationId: "getCatalog",
  summary: "List the providers that can be used by name",
  description: "Every provider in the catalog, configured or not, and how old the prices are.",
  responses: {
    200: jsonReply(
      z.object({
        providers: z.array(CatalogEntry).describe("The best known come first."),
        prices: PriceAge,
      }).meta({ id: "Catalog" }),
      "The catalog.",
    ),
  },
});

export const updateCatalog = defineRoute({
  ...common,
  method: "post",
  path: "/api/catalog/update",
  operationId: "updateCatalog",
  summary: "Update prices and models from a feed",
  description: "Reads a feed in the format of models.dev's `api.json` and stores it for every " +
    "node. It changes prices, limits, capabilities and model lists, never an address or a key " +
    "variable.",
  request: {
    body: { ...jsonBody(UpdateRequest, "The feed, or where it is."), required: false },
  },
  responses: {
    200: jsonReply(CatalogUpdate, "The feed is in force."),
    400: errorReply("The feed cannot be read or is faulty, and nothing has changed."),
  },
});
