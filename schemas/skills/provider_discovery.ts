import { z } from "zod";
import { TokenStatus } from "./quota_management.ts";

export const ProviderDiscoveryInput = z.object({
  capability: z.string().trim().toLowerCase().max(256).nullish().describe(
    "`chat`, `vision`, `pdf`, `reasoning`, `free`, `local` or " +
      "`gateway`. Taken from the message's words when absent, else `chat`.",
  ),
}).meta({ id: "ProviderDiscoveryInput" });

export const ProviderHealth = z.enum([
  "healthy",
  "recovering",
  "failing",
  "stalled",
  "down",
  "unknown",
])
  .describe(
    "`healthy`: its latest call was answered. `recovering`: the same, but a key or model is still " +
      "resting. `failing`: its latest call failed. `stalled`: its calls are overdue. `down`: it " +
      "takes no calls for now. `unknown`: untested since start-up or a reset.",
  );

export const OAuthStatus = TokenStatus.nullable()
  .describe("The state of its OAuth token; null when it does not use OAuth.");

const ProviderCandidate = z.object({
  id: z.string().describe("The provider's id."),
  name: z.string().describe("Its name, for people."),
  capabilities: z.array(z.string()).describe("What it offers, such as `chat` or `vision`."),
  configured: z.boolean().describe("False for a catalog provider that has no key here."),
  active: z.boolean().describe("Whether it can take a call now."),
  health: ProviderHealth,
  modelCount: z.int().describe("How many models it has."),
  freeTier: z.boolean().describe("Whether it has a free tier."),
  oauth: OAuthStatus,
}).meta({ id: "ProviderCandidate" });
export type ProviderCandidate = z.output<typeof ProviderCandidate>;

export const ProviderDiscoveryOutput = z.object({
  capability: z.string().describe("The capability that was looked for."),
  totalCandidates: z.int().describe("How many providers have it."),
  configuredCandidates: z.int().describe("How many of those are set up on this server."),
  recommendedProvider: z.string().nullable().describe("Null when none is usable now."),
  candidates: z.array(ProviderCandidate).describe("The best first."),
}).meta({ id: "ProviderDiscoveryOutput" });
export type ProviderDiscoveryOutput = z.output<typeof ProviderDiscoveryOutput>;
