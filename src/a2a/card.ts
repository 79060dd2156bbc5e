import manifest from "../../deno.json" with { type: "json" };
import type {
  AgentCard,
  AgentSkill,
  ProviderCounts,
  V03AgentCard,
  V1AgentCard,
} from "../../schemas/card.ts";
import { AgentError } from "../core/mod.ts";
import { catalogProviders } from "../providers/mod.ts";
import type { SkillCard } from "../skills/mod.ts";

export const ROUTING_EXTENSION = "urn:omniroute-a2a:routing:v1";

export interface AgentCardOptions {
  /** Asked again for each card, since the fleet's skills come and go. */
  skills(): readonly SkillCard[];
  needsKey(): boolean;
}

type Capabilities = Omit<V1AgentCard["capabilities"], "extendedAgentCard">;
type SharedFields = Pick<
  V1AgentCard,
  Exclude<keyof V1AgentCard & keyof V03AgentCard, "capabilities" | "securitySchemes">
>;

/** Describes this agent in each version's terms, as reached at `baseUrl`. */
export class AgentCards {
  readonly skills: () => readonly SkillCard[];
  readonly needsKey: () => boolean;

  constructor({ skills, needsKey }: AgentCardOptions) {
    this.skills = skills;
    this.needsKey = needsKey;
  }

  v1(baseUrl: string): V1AgentCard {
    const providers = countProviders();
    return {
      ...sharedFields(baseUrl, this.skills(), providers),
      supportedInterfaces: interfacesAt(baseUrl),
      capabilities: { ...capabilities(providers), extendedAgentCard: this.needsKey() },
      ...this.needsKey() && {
        securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
        securityRequirements: [{ schemes: { bearer: { list: [] } } }],
      },
    };
  }

  v03(baseUrl: string): V03AgentCard {
    const providers = countProviders();
    return {
      ...sharedFields(baseUrl, this.skills(), providers),
      protocolVersion: "0.3.0",
      url: endpointAt(baseUrl),
      preferredTransport: "JSONRPC",
      capabilities: { ...capabilities(providers), stateTransitionHistory: false },
      supportsAuthenticatedExtendedCard: this.needsKey(),
      ...this.needsKey() && {
        securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
        security: [{ bearer: [] }],
      },
    };
  }

  /** The protocol gives the extended card only to a caller who has authenticated. */
  checkExtended(): void {
    if (this.needsKey()) return;
    const message = "There is no extended card while the agent takes callers without a key";
    throw new AgentError("unsupported-operation", message);
  }

  /** For a client that has not said which version it speaks. */
  merged(baseUrl: string): AgentCard {
    const card = this.v03(baseUrl);
    const capabilities = { ...card.capabilities, extendedAgentCard: this.needsKey() };
    return { ...card, capabilities, supportedInterfaces: interfacesAt(baseUrl) };
  }

  omniroute(baseUrl: string): AgentCard {
    return {
      ...this.merged(baseUrl),
      authentication: { schemes: ["api-key"], apiKeyHeader: "Authorization" },
    };
  }
}

function endpointAt(baseUrl: string): string {
  return `${baseUrl}/a2a`;
}

function interfacesAt(baseUrl: string): V1AgentCard["supportedInterfaces"] {
  const url = endpointAt(baseUrl);
  return [
    { url, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
    { url, protocolBinding: "JSONRPC", protocolVersion: "0.3" },
    { url, protocolBinding: "HTTP+JSON", protocolVersion: "1.0" },
  ];
}

function countProviders(): ProviderCounts {
  const providers = catalogProviders();
  return {
    total: providers.length,
    freeTier: providers.filter(({ freeTier }) => freeTier).length,
    noAuth: providers.filter(({ noAuth }) => noAuth).length,
  };
}

function sharedFields(
  baseUrl: string,
  skills: readonly SkillCard[],
  { total, freeTier, noAuth }: ProviderCounts,
): SharedFields {
  return {
    name: "OmniRoute A2A",
    description: "Routes a prompt to the best language model for it, rides out provider " +
      "failures, keeps to a budget, and reports what it did and what that cost. Its catalog has " +
      `${total} providers, ${freeTier} with a free tier and ${noAuth} that need no key.`,
    version: manifest.version,
    documentationUrl: `${baseUrl}/docs`,
    defaultInputModes: ["text/plain", "application/json"],
    defaultOutputModes: ["text/plain", "text/markdown", "application/json"],
    skills: skills.map(describeSkill),
  };
}

function describeSkill(skill: SkillCard): AgentSkill {
  const { id, name, description, tags, examples, inputModes, outputModes } = skill;
  return { id, name, description, tags, examples, inputModes, outputModes };
}

function capabilities(providers: ProviderCounts): Capabilities {
  return {
    streaming: true,
    pushNotifications: true,
    extensions: [{
      uri: ROUTING_EXTENSION,
      description: "A request's metadata may set skill, model, combo, budget (USD), role, " +
        "system, reasoning_effort, include_reasoning, provider_options, allow_restart, and " +
        "tools, tool_choice and the sampling settings as in OpenAI's Chat Completions. A tool " +
        "call puts the task in input-required, with a data part {id, name, args} whose metadata " +
        'has adk_type "function_call". Answer on that task with a data part {id, name, response} ' +
        'marked adk_type "function_response". The metadata of the task, and of its closing ' +
        "status, reports routing_explanation, response_model, cost_envelope, resilience_trace " +
        "and policy_verdict. Always active.",
      required: false,
      params: { providers },
    }],
  };
}
