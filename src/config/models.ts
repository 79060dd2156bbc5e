import type { ModelEntry, ProviderEntry } from "../../schemas/config/providers.ts";
import type { Model, Price } from "../providers/mod.ts";
import { fault, pathTo, sameName, suggest } from "./fault.ts";

/** A model that the catalog does not describe. Its server is left to refuse what it cannot read. */
export function unlistedModel(id: string, price: Price | null): Model {
  return {
    id,
    contextWindow: null,
    maxOutputTokens: null,
    // Ollama also lists models that it runs in its cloud, for a fee.
    price: /[:-]cloud$/.test(id) ? null : price,
    images: true,
    pdfs: true,
    reasoning: false,
    uses: ["general"],
  };
}

export function findModel(models: readonly Model[], id: string): Model | undefined {
  return models.find((model) => model.id === id) ?? models.find((model) => sameName(model.id, id));
}

function inAuto(model: Model): Model {
  return model.uses.includes("general") ? model : { ...model, uses: ["general", ...model.uses] };
}

function declare(base: Model, { price, ...facts }: ModelEntry): Model {
  const model = { ...inAuto(base), ...facts };
  if (!price) return model;
  const tiers = price.tiers?.toSorted((a, b) => a.aboveInputTokens - b.aboveInputTokens);
  return { ...model, price: tiers ? { ...price, tiers } : price };
}

export interface ModelSources {
  /** What the catalog lists for this provider. */
  known: readonly Model[];
  /** The price of a model that has none of its own. */
  price: Price | null;
  /** Whether the server may have models that nobody listed. */
  open: boolean;
}

/** The catalog's models with the entry's `models` and `auto` laid over them. */
export function resolveModels(entry: ProviderEntry, sources: ModelSources, path: string): Model[] {
  const { known, price, open } = sources;
  const declared = Object.entries(entry.models ?? {})
    .map(([id, facts]) => declare(findModel(known, id) ?? unlistedModel(id, price), facts));
  const models = [...declared, ...known.filter(({ id }) => !findModel(declared, id))];
  if (!entry.auto) return models;
  const chosen = entry.auto.map((id, index) => {
    const model = findModel(models, id) ?? (open ? unlistedModel(id, price) : undefined);
    if (model) return inAuto(model);
    const advice = suggest(id, models.map((model) => model.id));
    throw fault(pathTo(`${path}.auto`, index), `no model "${id}" here. ${advice}`);
  });
  return [...chosen, ...outOfAuto(models.filter(({ id }) => !findModel(chosen, id)))];
}

export function outOfAuto(models: readonly Model[]): Model[] {
  return models.map((model) => ({ ...model, uses: [] }));
}
