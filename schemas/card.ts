import { z } from "zod";

const MediaTypes = z.array(z.string());

export const AgentSkill = z.object({
  id: z.string().describe("The value for `metadata.skill`."),
  name: z.string().describe("The skill's name, for people."),
  description: z.string().describe("What the skill does."),
  tags: z.array(z.string()).describe("Keywords by which to find it."),
  examples: z.array(z.string()).describe("Prompts that it answers."),
  inputModes: MediaTypes.optional()
    .describe("The media types that it takes, in place of the defaults."),
  outputModes: MediaTypes.optional()
    .describe("The media types that it gives, in place of the defaults."),
}).meta({ id: "AgentSkill" });

const ProviderCounts = z.object({
  total: z.int().describe("Providers in the catalog."),
  freeTier: z.int().describe("Those with a free tier."),
  noAuth: z.int().describe("Those that need no key."),
}).meta({ id: "ProviderCounts", description: "How many providers the catalog knows." });

const AgentExtension = z.object({
  uri: z.string().describe("Names the extension."),
  description: z.string().describe("What it adds to the protocol."),
  required: z.boolean().describe("Whether a client has to understand it."),
  params: z.object({ providers: ProviderCounts }).describe("The extension's own data."),
}).meta({ id: "AgentExtension" });

const AgentInterface = z.object({
  url: z.string().describe("Where to send calls."),
  protocolBinding: z.enum(["JSONRPC", "HTTP+JSON"]).describe("How calls are written there."),
  protocolVersion: z.enum(["1.0", "0.3"]).describe("The version of A2A spoken there."),
}).meta({ id: "V1AgentInterface" });

const cardFields = {
  name: z.string().describe("The agent's name."),
  description: z.string().describe("What the agent does."),
  version: z.string().describe("The server's version."),
  documentationUrl: z.string().describe("Where the API reference is."),
  defaultInputModes: MediaTypes
    .describe("The media types that a skill takes, unless it names its own."),
  defaultOutputModes: MediaTypes
    .describe("The media types that a skill gives, unless it names its own."),
  skills: z.array(AgentSkill).describe("What the agent can be asked to do."),
};

const capabilityFields = {
  streaming: z.boolean().describe("Whether a task can be streamed."),
  pushNotifications: z.boolean().describe("Whether a task's changes can be posted to a webhook."),
  extensions: z.array(AgentExtension).describe("What this agent adds to the protocol."),
};

const WHEN_KEYED = "Only when a key is needed.";

export const V1AgentCard = z.object({
  ...cardFields,
  supportedInterfaces: z.array(AgentInterface).describe("The best comes first."),
  capabilities: z.object({
    ...capabilityFields,
    extendedAgentCard: z.boolean()
      .describe("Whether known callers can ask for an extended card."),
  })
    .describe("The optional parts of A2A that the agent supports."),
  securitySchemes: z.record(
    z.string(),
    z.object({
      httpAuthSecurityScheme: z.object({
        scheme: z.literal("Bearer")
          .describe("The word before the key."),
      })
        .describe("A key in the `Authorization` header."),
    }),
  ).optional().describe(WHEN_KEYED),
  securityRequirements: z.array(z.object({
    schemes: z.record(
      z.string(),
      z.object({
        list: z.array(z.string())
          .describe("The scopes needed. There are none."),
      }),
    )
      .describe("The schemes to use together, by name."),
  })).optional().describe(WHEN_KEYED),
}).meta({ id: "V1AgentCard", description: "The agent card of A2A 1.0." });

export const V03AgentCard = z.object({
  ...cardFields,
  protocolVersion: z.literal("0.3.0").describe("The version of A2A spoken at `url`."),
  url: z.string().describe("Where to send calls."),
  preferredTransport: z.literal("JSONRPC").describe("How calls are written at `url`."),
  capabilities: z.object({
    ...capabilityFields,
    stateTransitionHistory: z.boolean()
      .describe("Whether a task lists its earlier states."),
  })
    .describe("The optional parts of A2A that the agent supports."),
  supportsAuthenticatedExtendedCard: z.boolean()
    .describe("Whether known callers can ask for an extended card."),
  securitySchemes: z.record(
    z.string(),
    z.object({
      type: z.literal("http").describe("A key in the `Authorization` header."),
      scheme: z.literal("bearer")
        .describe("The word before the key."),
    }),
  ).optional().describe(WHEN_KEYED),
  security: z.array(z.record(z.string(), z.array(z.string()))).optional().describe(WHEN_KEYED),
}).meta({ id: "V03AgentCard", description: "The agent card of A2A 0.3." });

export const AgentCard = z.object({
  ...V03AgentCard.shape,
  capabilities: V03AgentCard.shape.capabilities.extend({
    extendedAgentCard: z.boolean()
      .describe("Whether known callers can ask for an extended card."),
  })
    .describe("The optional parts of A2A that the agent supports."),
  supportedInterfaces: V1AgentCard.shape.supportedInterfaces,
  authentication: z.object({
    schemes: z.array(z.literal("api-key")).describe("The kinds of credential that are taken."),
    apiKeyHeader: z.literal("Authorization").describe("The header that carries the key."),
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
