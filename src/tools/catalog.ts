// Rewrites the catalog's snapshot from the model data of @earendil-works/pi-ai.
import { type Preset, PRESETS } from "../providers/catalog/presets.ts";
import { type ModelRow, type RateRow, TRAITS } from "../providers/catalog/snapshot_format.ts";
import type { Protocol } from "../providers/mod.ts";

const SOURCE = "@earendil-works/pi-ai@1.11.0";
const OUTPUT = new URL("../providers/catalog/snapshot.ts", import.meta.url);

type Cost = Record<"input" | "output" | "cacheRead" | "cacheWrite", number>;

interface SourceModel {
  id: string;
  api: string;
  baseUrl: string;
  reasoning: boolean;
  input: string[];
  cost: Cost & { tiers?: (Cost & { inputTokensAbove: number })[] };
  contextWindow: number;
  maxTokens: number;
  compat?: { supportsTemperature?: boolean };
}

interface Source {
  builtinProviders(): { id: string; name: string }[];
  getBuiltinModels(provider: string): SourceModel[];
  getBuiltinModelDataGeneratedAt(): number | string;
}

/** The source's APIs, best first: the protocol that calls each, and what its base URL lacks. */
const APIS: [api: string, protocol: Protocol, suffix: string][] = [
  ["openai-completions", "openai", ""],
  ["openai-responses", "openai", ""],
  ["mistral-conversations", "openai", "/v1"],
  ["anthropic-messages", "anthropic", "/v1"],
  ["google-generative-ai", "gemini", ""],
];
/** These serve all their models over Chat Completions, whichever API the source prefers. */
const ONE_API_FOR_ALL = ["openrouter", "fireworks"];
/** Models that need an API we do not speak. */
const OUT_OF_REACH = /(^|\/)gpt-.*(-pro|-codex.*)$|^deep-research|:batch$/;
const READS_PDFS = ["openai", "anthropic", "google", "openrouter"];

function ratesOf({ input, output, cacheRead, cacheWrite }: Cost): RateRow {
  // A negative rate stands for one that varies.
  const known = (rate: number): number => Math.max(0, rate);
  return [known(input), known(output), known(cacheRead), known(cacheWrite)];
}

function rowOf(providerId: string, model: SourceModel): ModelRow {
  const images = model.input.includes("image");
  const fixedSampling = model.compat?.supportsTemperature === false ||
    (providerId === "openai" && model.reasoning);
  const traits = [
    images && TRAITS.images,
    images && READS_PDFS.includes(providerId) && TRAITS.pdfs,
    model.reasoning && TRAITS.reasoning,
    fixedSampling && TRAITS.fixedSampling,
  ].filter(Boolean).join("");
  const tiers = (model.cost.tiers ?? [])
    .toSorted((a, b) => a.inputTokensAbove - b.inputTokensAbove)
    .map((tier): [number, RateRow] => [tier.inputTokensAbove, ratesOf(tier)]);
  return [model.id, model.contextWindow, model.maxTokens, traits, ratesOf(model.cost), ...tiers];
}

function providerText(source: Source, id: string, { auto }: Preset): string {
  const all = source.getBuiltinModels(id);
  const [api, protocol, suffix] = APIS.find(([api]) => all.some((m) => m.api === api)) ?? [];
  const name = source.builtinProviders().find((provider) => provider.id === id)?.name;
  if (!api || !name) throw new Error(`${SOURCE} has nothing we can call for ${id}`);
  const baseUrl = `${all.find((model) => model.api === api)?.baseUrl}${suffix}`;
  const models = all
    .filter((model) => model.api === api || ONE_API_FOR_ALL.includes(id))
    .filter((model) => !OUT_OF_REACH.test(model.id));
  const ids = models.map((model) => model.id);
  const missing = Object.values(auto).find((pick) => !ids.includes(pick));
  if (missing) throw new Error(`${id} has no model ${missing}. Choose from: ${ids.join(", ")}`);
  const rows = models.map((model) => `${JSON.stringify(rowOf(id, model))},\n`);
  const address = JSON.stringify({ name, protocol, baseUrl }).slice(0, -1);
  return `"${id}":${address},"models":[\n${rows.join("")}]},\n`;
}

// A specifier built at run time keeps the package out of the module graph.
const source: Source = await import(["npm:", SOURCE, "/providers/all"].join(""));
const date = new Date(source.getBuiltinModelDataGeneratedAt()).toISOString().slice(0, 10);
await Deno.writeTextFile(
  OUTPUT,
  `// deno-fmt-ignore-file
// Written by \`deno task catalog\`; do not edit.
// Addresses, limits and prices are from ${SOURCE} (MIT licence).
import type { SnapshotProvider } from "./snapshot_format.ts";

export const SNAPSHOT_DATE = "${date}";

export const SNAPSHOT: Readonly<Record<string, SnapshotProvider>> = {
${Object.entries(PRESETS).map(([id, preset]) => providerText(source, id, preset)).join("")}};
`,
);
console.log(`Wrote the catalog of ${date}: ${Object.keys(PRESETS).length} providers`);
