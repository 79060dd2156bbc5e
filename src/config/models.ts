import type { ModelEntry } from "../../schemas/config/providers.ts";
import {
  applyFacts,
  capExcludesReasoning,
  catalogModels,
  type Feed,
  findCatalogProvider,
  findUsualUses,
  type Model,
  type ModelPlan,
  type Provider,
  unlistedModel,
} from "../providers/mod.ts";
import { fault, pathTo, sameName, suggest } from "./fault.ts";

/** OpenAI's ids that `auto` should not take: dear, outdated, tiny or made for another API. */
const NOT_FOR_AUTO =
  /(^|\/)(o1\b|gpt-3|gpt-4(\.5|-|$)|computer-use|codex|(o\d|gpt-\d).*-(pro|nano|codex|search|deep-research)\b)/i;

export function findModel(models: readonly Model[], id: string): Model | undefined {
  return models.find((model) => model.id === id) ?? models.find((model) => sameName(model.id, id));
}

export function outOfAuto(models: readonly Model[]): Model[] {
  return models.map((model) => ({ ...model, uses: [] }));
}

function inAuto(model: Model): Model {
  return model.uses.includes("general") ? model : { ...model, uses: ["general", ...model.uses] };
}

function declare(base: Model, { price, extends: _, ...facts }: ModelEntry): Model {
  const tiers = price?.tiers?.toSorted((a, b) => a.aboveInputTokens - b.aboveInputTokens);
  return applyFacts(inAuto(base), {
    id: base.id,
    // It may extend a model that lacks this.
    capExcludesReasoning: capExcludesReasoning(base.id) || undefined,
    ...facts,
    price: price && tiers ? { ...price, tiers } : price,
  });
}

/** The catalog's models, with the config's `models` and `auto` laid over them. */
export function resolveModels(
  plan: ModelPlan,
  path: string,
  feed?: Feed,
): Pick<Provider, "models" | "discovery"> {
  const { vendor, declared, auto, price } = plan;
  const preset = vendor === undefined ? undefined : findCatalogProvider(vendor);
  const catalog = (preset ? catalogModels(preset.id, feed) : [])
    .map((model) => plan.mixesProtocols ? model : { ...model, protocol: undefined });
  const known = plan.catalog === "short-list" ? catalog : outOfAuto(catalog);
  const describe = (id: string): Model => {
    const protocol = plan.mixesProtocols ? preset?.findProtocol?.(id) ?? undefined : undefined;
    return findModel(known, id) ?? { ...unlistedModel(id, price), protocol };
  };

  const own = Object.entries(declared).map(([id, entry]) =>
    declare(entry.extends ? { ...describe(entry.extends), id } : describe(id), entry)
  );
  const others = plan.catalog === "facts" ? [] : known.filter(({ id }) => !findModel(own, id));
  const models = [...own, ...others];
  if (plan.asksServer) {
    const discovery = { catalog, price };
    // Until the provider has answered, its feed stands in for its list.
    const untried = preset?.kind === "long-tail";
    return { models: untried ? chooseForAuto(models, catalog, vendor) : models, discovery };
  }
  if (!auto) return { models };
  const chosen = auto.map((id, index) => {
    const model = findModel(models, id) ?? (plan.takesAnyModel ? describe(id) : undefined);
    if (model) return inAuto(model);
    const advice = suggest(id, models.map((model) => model.id));
    throw fault(pathTo(`${path}.auto`, index), `no model "${id}" here. ${advice}`);
  });
  return { models: [...chosen, ...outOfAuto(models.filter(({ id }) => !findModel(chosen, id)))] };
}

/** A feed only adds to what a config was checked against, so it cannot make that config faulty. */
export function applyFeed(provider: Provider, feed: Feed): Provider {
  const { modelPlan: plan } = provider;
  if (plan?.vendor === undefined || !feed.has(plan.vendor)) return provider;
  const { models, discovery } = resolveModels(plan, `providers.${provider.id}`, feed);
  const namedByCombos = provider.models.filter(({ id }) => !models.some((m) => m.id === id));
  return { ...provider, models: [...models, ...namedByCombos], discovery };
}

function outputRate({ price }: Model): number {
  return price?.output ?? 0;
}

/** Where prices are unknown, a "pro" model is taken for the dearer. */
function cheaperFirst(a: Model, b: Model): number {
  const isPro = ({ id }: Model): number => Number(/-pro\b/i.test(id));
  return (outputRate(a) || Infinity) - (outputRate(b) || Infinity) || isPro(a) - isPro(b);
}

/** Gives `uses` to those of a server's models that `auto` may choose. */
export function chooseForAuto(
  served: readonly Model[],
  catalog: readonly Model[],
  vendor: string | undefined,
): Model[] {
  const shortList = catalog.filter(({ uses }) => uses.length > 0);
  const resells = vendor !== undefined && findCatalogProvider(vendor)?.kind === "long-tail";
  const shortListed = served.map((model) => ({
    ...model,
    uses: resells ? findUsualUses(model.id) : findModel(shortList, model.id)?.uses ?? [],
  }));
  // Proxies and resellers list dear and weak models too, so a short list holds where it can.
  if (shortListed.some(({ uses }) => uses.includes("general"))) return shortListed;
  const ceiling = Math.max(0, ...shortList.map(outputRate)) || Infinity;
  const sound = shortListed.filter((model) =>
    outputRate(model) <= ceiling && !NOT_FOR_AUTO.test(model.id)
  );
  // A server that offers nothing better was still set up to be used.
  const chosen = new Set(sound.length > 0 ? sound : shortListed.toSorted(cheaperFirst).slice(0, 1));
  return shortListed.map((model) => chosen.has(model) ? inAuto(model) : { ...model, uses: [] });
}
