export { Catalog, type FeedInput } from "./catalog.ts";
export { applyFacts, type ModelFacts, unlistedModel } from "./facts.ts";
export { catalogModels, type Feed, findUsualUses } from "./models.ts";
export { STOP_ON_DISCONNECT } from "./presets.ts";
export {
  type CatalogProvider,
  catalogProviders,
  findCatalogProvider,
  mainProviders,
} from "./providers.ts";
