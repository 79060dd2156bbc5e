import { z } from "zod";

const MediaTypes = z.array(z.string());

export const AgentSkill = z.object({
  id: z.string().describe("The value for `metadata.skill`."),
  name: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  examples: z.array(z.string()),
  inputModes: MediaTypes.optional(),
  outputModes: MediaTypes.optional(),
}).meta({ id: "AgentSkill" });

const ProviderCounts = z.object({
  total: z.int().describe("Providers in the catalog."),
  freeTier: z.int().describe("Those with a free tier."),
  noAuth: z.int().describe("Those that need no key."),
}).meta({ id: "ProviderCounts" });

const AgentExtension = z.object({
  uri: z.string(),
  description: z.string(),
  required: z.boolean(),
  params: z.object({ providers: ProviderCounts }),
}).meta({ id: "AgentExtension" });

const AgentInterface = z.object({
  url: z.string(),
  protocolBinding: z.enum(["JSONRPC", "HTTP+JSON"]),
  protocolVersion: z.enum(["1.0", "0.3"]),
}).meta({ id: "V1AgentInterface" });

const cardFields = {
  name: z.string(),
  description: z.string(),
  version: z.string().describe("The server's version."),
  documentationUrl: z.string(),
  defaultInputModes: MediaTypes,
  defaultOutputModes: MediaTypes,
  skills: z.array(AgentSkill),
};

const capabilityFields = {
  streaming: z.boolean(),
  pushNotifications: z.boolean(),
  extensions: z.array(AgentExtension),
};

const WHEN_KEYED = "Only when a key is needed.";

export const V1AgentCard = z.object({
  ...cardFields,
  supportedInterfaces: z.array(AgentInterface).describe("The best comes first."),
  capabilities: z.object({ ...capabilityFields, extendedAgentCard: z.boolean() }),
  securitySchemes: z.record(
    z.string(),
    z.object({ httpAuthSecurityScheme: z.object({ scheme: z.literal("Bearer") }) }),
  ).optional().describe(WHEN_KEYED),
  securityRequirements: z.array(z.object({
    schemes: z.record(z.string(), z.object({ list: z.array(z.string()) })),
  })).optional().describe(WHEN_KEYED),
}).meta({ id: "V1AgentCard", description: "The agent card of A2A 1.0." });

export const V03AgentCard = z.object({
  ...cardFields,
  protocolVersion: z.literal("0.3.0"),
  url: z.string(),
  preferredTransport: z.literal("JSONRPC"),
  capabilities: z.object({ ...capabilityFields, stateTransitionHistory: z.boolean() }),
  supportsAuthenticatedExtendedCard: z.boolean(),
  securitySchemes: z.record(
    z.string(),
    z.object({ type: z.literal("http"), scheme: z.literal("bearer") }),
  ).optional().describe(WHEN_KEYED),
  security: z.array(z.record(z.string(), z.array(z.string()))).optional().describe(WHEN_KEYED),
}).meta({ id: "V03AgentCard", description: "The agent card of A2A 0.3." });

export const AgentCard = z.object({
  ...V03AgentCard.shape,
  capabilities: V03AgentCard.shape.capabilities.extend({ extendedAgentCard: z.boolean() }),
  supportedInterfaces: V1AgentCard.shape.supportedInterfaces,
  authentication: z.object({
    schemes: z.array(z.literal("api-key")),
    apiKeyHeader: z.literal("Authorization"),
  }).optional().describe("For OmniRoute clients, at `/.well-known/agent.json` only."),
}).meta({
  id: "AgentCard",
  description: "The 0.3 card, with the interfaces that a 1.0 client looks for.",
});

export type AgentSkill = z.infer<typeof AgentSkill>;
export type ProviderCounts = z.infer<typeof ProviderCounts>;
export type V1AgentCard = z.infer<typeof V1AgentCard>;
export type V03AgentCard = z.infer<typeof V03AgentCard>;
export type AgentCard = z.infer<typeof AgentCard>;
