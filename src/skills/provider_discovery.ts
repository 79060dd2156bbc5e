import {
  type ProviderCandidate,
  ProviderDiscoveryInput,
  ProviderDiscoveryOutput,
} from "../../schemas/skills/provider_discovery.ts";
import type { Catalog } from "../providers/mod.ts";
import type { Routing, Status } from "../routing/mod.ts";
import { plain, report, splitWords, table } from "./report.ts";
import { defineSkill, type Skill } from "./skill.ts";

/**
 * The phrases that ask for each capability. Those that nothing here offers come first, so that
 * "free embeddings" finds no provider rather than the free ones.
 */
const CAPABILITY_PHRASES = new Map(Object.entries({
  "image-generation": [
    "image generation",
    "image gen",
    "image generator",
    "generate images",
    "generates images",
    "generate an image",
    "generating images",
    "create images",
    "text to image",
  ],
  "web-search": ["web search", "websearch", "search the web", "internet search", "browsing"],
  "embeddings": ["embedding", "embeddings", "embed"],
  "audio": ["audio", "speech", "voice", "transcription", "transcribe", "tts", "stt"],
  "video": ["video", "videos"],
  "rerank": ["rerank", "reranking", "reranker", "rerankers", "re rank", "re ranking"],
  "vision": ["vision", "image", "images", "multimodal"],
  "pdf": ["pdf", "pdfs"],
  "reasoning": ["reasoning", "thinking"],
  "local": ["local", "locally", "offline", "self hosted"],
  "free": ["free", "free tier"],
  "gateway": ["gateway", "gateways"],
  "chat": ["streaming", "text", "coding", "code"],
}));

/** The text is read by people and models, who have no use for hundreds of rows. */
const CATALOG_ROWS_SHOWN = 45;

const BEST_FIRST: ProviderCandidate["health"][] = [
  "healthy",
  "unknown",
  "recovering",
  "failing",
  "stalled",
  "down",
];

export function providerDiscovery(
  routing: Routing,
  catalog: Catalog,
): Skill<unknown, ProviderDiscoveryOutput> {
  return defineSkill({
    id: "provider-discovery",
    name: "Provider Discovery",
    description: "Lists providers with their capabilities, health, free tier and OAuth status, " +
      "and recommends one that is usable now.",
    tags: ["providers", "discovery"],
    examples: ["Which providers are available?", "Which providers support vision?"],
    input: ProviderDiscoveryInput,
    output: ProviderDiscoveryOutput,

    run({ input, message, caller }) {
      const capability = input.capability
        ? capabilityNamed(input.capability)
        : capabilityAmong(splitWords(message));
      const status = routing.status(caller);
      const configured = configuredCandidates(status, capability);
      // A key with limits cannot use more providers, and is not told which others are set up.
      const others = caller.allowedTargets ? [] : catalogCandidates(status, catalog);
      const candidates = [...configured, ...others]
        .filter(({ capabilities }) => capabilities.includes(capability));
      const recommended = candidates.find(({ active }) => active)?.id ?? null;
      const shown = configured.length + CATALOG_ROWS_SHOWN;
      return report("Provider discovery", [
        `Providers that offer "${plain(capability)}": ${candidates.length}.`,
        recommended ? `Recommended: **${plain(recommended)}**.` : "None is usable now.",
        candidateTable(candidates.slice(0, shown)),
        candidates.length > shown ? `The data has ${candidates.length - shown} more.` : "",
      ], {
        capability,
        totalCandidates: candidates.length,
        configuredCandidates: candidates.filter((candidate) => candidate.configured).length,
        recommendedProvider: recommended,
        candidates,
      });
    },
  });
}

function spaced(text: string): string {
  return text.replaceAll(/[_-]+/g, " ");
}

function capabilityNamed(name: string): string {
  return [...CAPABILITY_PHRASES].find(([, asks]) => asks.includes(spaced(name)))?.[0] ?? name;
}

function capabilityAmong(words: readonly string[]): string {
  const question = ` ${spaced(words.join(" "))} `;
  const asked = (phrase: string): boolean => question.includes(` ${phrase} `);
  return [...CAPABILITY_PHRASES].find(([, asks]) => asks.some(asked))?.[0] ?? "chat";
}

/** A provider is active when a model that has the capability can take a call now. */
function configuredCandidates(status: Status, capability: string): ProviderCandidate[] {
  const order = ({ active, health }: ProviderCandidate): number =>
    active ? BEST_FIRST.indexOf(health) : BEST_FIRST.length;
  return status.providers()
    .map(({ id, name, capabilities, health, modelCount, freeTier, oauth }) => {
      const active = health !== "down" && status.canServe(id, capability);
      return {
        id,
        name,
        capabilities,
        configured: true,
        active,
        health,
        modelCount,
        freeTier,
        oauth,
      };
    })
    .sort((a, b) => order(a) - order(b));
}

function catalogCandidates(status: Status, catalog: Catalog): ProviderCandidate[] {
  const configured = new Set(status.providers().map(({ id }) => id));
  return catalog.entries().filter(({ id }) => !configured.has(id)).map((provider) => ({
    id: provider.id,
    name: provider.name,
    capabilities: provider.capabilities,
    configured: false,
    active: false,
    health: "unknown",
    modelCount: provider.modelCount,
    freeTier: provider.freeTier,
    oauth: null,
  }));
}

function candidateTable(candidates: readonly ProviderCandidate[]): string {
  return table(
    ["Provider", "Configured", "Active", "Health", "Models", "Free tier", "OAuth", "Capabilities"],
    candidates.map((candidate) => [
      candidate.id,
      candidate.configured,
      candidate.active,
      candidate.health,
      candidate.modelCount,
      candidate.freeTier,
      candidate.oauth ?? "not used",
      candidate.capabilities.join(", "),
    ]),
  );
}
