import type { ConfigInput } from "../../schemas/config/mod.ts";
import type { ModelEntry } from "../../schemas/config/providers.ts";
import { type Character, simulate } from "./simulator.ts";

const CAST: (Character & { facts: ModelEntry })[] = [
  {
    id: "simulated-flaky",
    name: "Simulated Flaky",
    protocol: "openai",
    model: "sim-sprinter",
    firstTokenMs: 20,
    msPerWord: 4,
    requestsPerMinute: 120,
    failsEvery: 3,
    facts: { price: { input: 0.1, output: 0.4 }, uses: ["general", "coding", "fast"] },
  },
  {
    id: "simulated-premium",
    name: "Simulated Premium",
    protocol: "anthropic",
    model: "sim-sage",
    firstTokenMs: 120,
    msPerWord: 12,
    requestsPerMinute: 600,
    facts: { price: { input: 3, output: 15 }, uses: ["general", "coding", "smart"] },
  },
  // It has no limit and never fails, so every combo that ends with it gets an answer.
  {
    id: "simulated-free",
    name: "Simulated Free",
    protocol: "gemini",
    model: "sim-plodder",
    firstTokenMs: 250,
    msPerWord: 20,
    facts: { price: { input: 0, output: 0 } },
  },
];

export interface SimulatedProviders {
  /** Names the simulated providers, and combos over them. */
  config: ConfigInput;
  close(): Promise<void>;
}

/** Starts stand-ins for model providers on loopback. They call no model and need no key. */
export function startSimulatedProviders(): Promise<SimulatedProviders> {
  const running = CAST.map((character) => ({
    ...character,
    server: Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, simulate(character)),
  }));
  const providers = running.map(({ id, name, protocol, model, facts, server }) => [id, {
    name,
    protocol,
    baseUrl: `http://127.0.0.1:${server.addr.port}/v1`,
    freeTier: facts.price?.output === 0,
    models: { [model]: { contextWindow: 1_000_000, maxOutputTokens: 1024, ...facts } },
  }]);
  const targets = CAST.map(({ id, model }) => `${id}/${model}`);
  return Promise.resolve({
    config: {
      providers: Object.fromEntries(providers),
      combos: {
        "fast-coding": { strategy: "priority", targets },
        "take-turns": { strategy: "round-robin", targets },
      },
    },
    async close(): Promise<void> {
      await Promise.all(running.map(({ server }) => server.shutdown()));
    },
  });
}
