import type { CatalogEntry } from "../../../schemas/routes/catalog.ts";
import { isoTime } from "../../core/mod.ts";
import { catalogModels, type Feed } from "./models.ts";
import { type CatalogProvider, listAliases } from "./providers.ts";
import { SNAPSHOT_DATE } from "./snapshot.ts";

/** A provider as `GET /api/catalog` shows it. */
export function describeProvider(provider: CatalogProvider, feed: Feed): CatalogEntry {
  const { id, name, protocol, baseUrl, keyVariables, foundByKey, freeTier, noAuth } = provider;
  const models = catalogModels(id, feed);
  const local = provider.kind === "local";
  const offered = {
    chat: true,
    vision: models.some((model) => model.images),
    pdf: models.some((model) => model.pdfs),
    reasoning: models.some((model) => model.reasoning),
    local,
    free: freeTier,
  };
  const pricedAt = feed.get(id)?.readAt ?? Date.parse(SNAPSHOT_DATE);
  return {
    id,
    name,
    aliases: [...listAliases(id)],
    protocol,
    baseUrl,
    addressVariables: baseUrl.match(/(?<=\$\{)\w+/g) ?? [],
    keyVariables,
    credential: noAuth ? "none" : keyVariables.length > 0 ? "api-key" : "service-account",
    foundByKey,
    local,
    freeTier,
    modelCount: models.length,
    capabilities: Object.entries(offered).filter(([, has]) => has).map(([name]) => name),
    pricesUpdatedAt: models.some(({ price }) => price) ? isoTime(pricedAt) : null,
  };
}
