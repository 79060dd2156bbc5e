import { assert, assertEquals, assertLess } from "@std/assert";
import { catalogModels, catalogProviders } from "../../src/providers/mod.ts";

Deno.test("every built-in provider has one model for each use", () => {
  for (const { id } of catalogProviders().filter(({ kind }) => /built-in|cloud/.test(kind))) {
    const uses = catalogModels(id).flatMap((model) => model.uses);
    assertEquals(uses.sort(), ["coding", "fast", "general", "smart"], id);
  }
});

Deno.test("the general model of a provider with a choice is not its dearest", () => {
  for (const { id } of catalogProviders()) {
    const priced = catalogModels(id).filter(({ price }) => price);
    const general = priced.find(({ uses }) => uses.includes("general"));
    const dearest = Math.max(...priced.map(({ price }) => price.output));
    if (priced.length > 3) assertLess(general.price.output, dearest, id);
  }
});

Deno.test("the catalog never calls a hosted model free", () => {
  const models = catalogProviders().flatMap(({ id }) => catalogModels(id));
  assert(models.some(({ price }) => price === null));
  const rates = models.flatMap(({ price }) => price ? [price, ...price.tiers ?? []] : []);
  assert(rates.every((rate) => !Object.values(rate).includes(0)));
});

Deno.test("a window never ends where a price tier begins", () => {
  const shortList = catalogModels("openai").filter(({ uses }) => uses.length > 0);
  assertEquals(shortList.map(({ contextWindow }) => contextWindow), [1050000, 1050000, 1050000]);
  for (
    const { id, contextWindow, price } of catalogProviders().flatMap((p) => catalogModels(p.id))
  ) {
    for (const tier of price?.tiers ?? []) assertLess(tier.aboveInputTokens, contextWindow, id);
  }
});

Deno.test("a model that another API serves names its protocol", () => {
  const cases = [
    ["openai", "gpt-5.5-pro", "openai-responses"],
    ["openai", "gpt-5.3-codex", "openai-responses"],
    ["openai", "gpt-5.5", undefined],
    ["azure", "gpt-5.5-pro", "openai-responses"],
    ["openrouter", "openai/gpt-5.5-pro", undefined],
    ["opencode", "claude-sonnet-5-5", "anthropic"],
    ["opencode", "gemini-3.8-flash", "gemini"],
    ["opencode", "gpt-5.5", "openai-responses"],
    ["amazon-bedrock", "us.anthropic.claude-sonnet-5-5", "anthropic"],
  ];
  for (const [provider, id, expected] of cases) {
    const { protocol, tools } = catalogModels(provider).find((model) => model.id === id);
    assertEquals([protocol, tools], [expected, true], `${provider}/${id}`);
  }
});
