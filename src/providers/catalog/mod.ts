import { ModelUse } from "../../../schemas/config/providers.ts";
import type { Compatibility, Model, Price, Protocol, Rates } from "../types.ts";
import { ALIASES, LOCAL_SERVERS, type Preset, PRESETS } from "./presets.ts";
import { SNAPSHOT } from "./snapshot.ts";
import { type ModelRow, type RateRow, TRAITS } from "./snapshot_format.ts";

export { SNAPSHOT_DATE as CATALOG_DATE } from "./snapshot.ts";

/** A provider that the server knows without being told. */
export interface CatalogProvider {
  id: string;
  name: string;
  protocol: Protocol;
  baseUrl: string;
  /** The first that is set holds the key. Empty for a provider that takes none. */
  keyVariables: string[];
  /** Whether setting one of them is enough to switch it on. */
  foundByKey: boolean;
  freeTier: boolean;
  noAuth: boolean;
  local: boolean;
  modelCount: number;
  /** Of "chat", "vision", "pdf", "reasoning", "local" and "free". */
  capabilities: string[];
  compatibility: Compatibility;
}

const CAPABILITIES = { vision: TRAITS.images, pdf: TRAITS.pdfs, reasoning: TRAITS.reasoning };

function hostedProvider(id: string): CatalogProvider | undefined {
  const preset = Object.hasOwn(PRESETS, id) ? PRESETS[id] : undefined;
  const snapshot = SNAPSHOT[id];
  if (!preset || !snapshot) return undefined;
  const { models, ...address } = snapshot;
  const offered = Object.entries(CAPABILITIES)
    .filter(([, letter]) => models.some(([, , , traits]) => traits.includes(letter)));
  return {
    id,
    ...address,
    keyVariables: [preset.keyVariable, preset.otherKeyVariable ?? []].flat(),
    foundByKey: !preset.sharedKey,
    freeTier: preset.freeTier ?? false,
    noAuth: false,
    local: false,
    modelCount: models.length,
    capabilities: ["chat", ...offered.map(([name]) => name), ...preset.freeTier ? ["free"] : []],
    compatibility: preset.compatibility ?? {},
  };
}

function localServer(id: string): CatalogProvider | undefined {
  const address = LOCAL_SERVERS.get(id);
  return address && {
    id,
    ...address,
    protocol: "openai",
    keyVariables: [],
    foundByKey: false,
    freeTier: true,
    noAuth: true,
    local: true,
    modelCount: 0,
    capabilities: ["chat", "local", "free"],
    compatibility: {},
  };
}

/** Finds a provider by its id or a common other name, in any letter case. */
export function findCatalogProvider(name: string): CatalogProvider | undefined {
  const id = ALIASES.get(name.toLowerCase()) ?? name.toLowerCase();
  return hostedProvider(id) ?? localServer(id);
}

export function catalogProviders(): CatalogProvider[] {
  return [...Object.keys(PRESETS), ...LOCAL_SERVERS.keys()]
    .flatMap((id) => findCatalogProvider(id) ?? []);
}

export function catalogModels(providerId: string): Model[] {
  const preset = PRESETS[providerId];
  return preset ? SNAPSHOT[providerId]?.models.map((row) => modelOf(row, preset)) ?? [] : [];
}

function modelOf(row: ModelRow, { auto, compatibility }: Preset): Model {
  const [id, contextWindow, maxOutputTokens, traits] = row;
  return {
    id,
    contextWindow: contextWindow || null,
    maxOutputTokens: maxOutputTokens || null,
    price: priceOf(row),
    images: traits.includes(TRAITS.images),
    pdfs: traits.includes(TRAITS.pdfs),
    reasoning: traits.includes(TRAITS.reasoning),
    uses: ModelUse.options.filter((use) => auto[use] === id),
    sampling: !traits.includes(TRAITS.fixedSampling),
    maxTokensField: compatibility?.maxTokensField,
  };
}

function priceOf([, , , , rates, ...tiers]: ModelRow): Price | null {
  const [input, output] = rates;
  if (input === 0 || output === 0) return null;
  const price: Price = ratesOf(rates);
  if (tiers.length === 0) return price;
  return {
    ...price,
    tiers: tiers.map(([aboveInputTokens, above]) => ({ aboveInputTokens, ...ratesOf(above) })),
  };
}

function ratesOf([input, output, cacheRead, cacheWrite]: RateRow): Rates {
  return { input, output, ...(cacheRead && { cacheRead }), ...(cacheWrite && { cacheWrite }) };
}
