import { assert, assertEquals, assertLess } from "@std/assert";
import { catalogModels, catalogProviders } from "../../src/providers/mod.ts";

Deno.test("every hosted provider has one model for each use", () => {
  for (const { id } of catalogProviders().filter(({ local }) => !local)) {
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
