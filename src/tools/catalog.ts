// Rewrites the catalog's generated files from two npm packages: the built-in providers' models
// from pi-ai, and the long tail's addresses from Mastra's registry.
import { ReasoningEffort } from "../../schemas/turn.ts";
import { type Preset, PRESETS } from "../providers/catalog/presets.ts";
import {
  type ModelRow,
  PROTOCOL_LETTERS,
  type RateRow,
  TRAITS,
} from "../providers/catalog/snapshot_format.ts";
import type { Protocol } from "../providers/mod.ts";
import { LONG_TAIL_SOURCE, readLongTail } from "./catalog_long_tail.ts";

const SOURCE = "@earendil-works/pi-ai@1.11.0";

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
  thinkingLevelMap?: object;
  compat?: { supportsTemperature?: boolean };
}

interface Source {
  builtinProviders(): { id: string; name: string }[];
  getBuiltinModels(provider: string): SourceModel[];
  getBuiltinModelDataGeneratedAt(): number | string;
  getSupportedThinkingLevels(model: SourceModel): string[];
}

/** The source's APIs, best first: the protocol that calls each, and what its base URL lacks. */
const APIS: [api: string, protocol: Protocol, suffix: string][] = [
  ["openai-completions", "openai", ""],
  ["openai-responses", "openai", ""],
  ["mistral-conversations", "openai", "/v1"],
  ["anthropic-messages", "anthropic", "/v1"],
  ["google-generative-ai", "gemini", ""],
];
/** For a provider that serves each model over one API alone. */
const OWN_PROTOCOLS: Record<string, Protocol> = {
  "openai-responses": "openai-responses",
  "anthropic-messages": "anthropic",
  "google-generative-ai": "gemini",
};
/** Models that need an API we do not speak. */
const OUT_OF_REACH = /^deep-research|:batch$/;
const READS_PDFS = ["openai", "anthropic", "google", "openrouter", "azure", "google-vertex"];
/** OpenAI's long window, as the source gives it for the same models on Azure. */
const LONG_GPT_WINDOW = 1_050_000;

// A specifier built at run time keeps a package out of the module graph.
const load = (path: string): Promise<Source> => import(["npm:", SOURCE, path].join(""));
const source: Source = { ...await load(""), ...await load("/providers/all") };

function encodeRates({ input, output, cacheRead, cacheWrite }: Cost): RateRow {
  // A negative rate stands for one that varies.
  const known = (rate: number): number => Math.max(0, rate);
  return [known(input), known(output), known(cacheRead), known(cacheWrite)];
}

/** The source ends some windows where the dearer price tier begins, to keep its users below it. */
function findWindow({ id, contextWindow, cost }: SourceModel): number {
  if (!cost.tiers?.some((tier) => tier.inputTokensAbove >= contextWindow)) return contextWindow;
  if (/(^|[./])gpt-/.test(id)) return LONG_GPT_WINDOW;
  throw new Error(`${id} has a price tier beyond its window. Find its real window.`);
}

/** The source marks this only at a model's maker, but it holds wherever the request is passed on. */
function refusesSampling(
  model: SourceModel,
  { cloud, paths }: Preset,
  providerId: string,
): boolean {
  if (model.compat?.supportsTemperature === false) return true;
  if (providerId === "openai") return model.reasoning;
  if (!cloud && !paths) return false;
  const original = (maker: string): SourceModel | undefined =>
    source.getBuiltinModels(maker).find(({ id }) => `.${model.id}`.endsWith(`.${id}`));
  return original("openai")?.reasoning ??
    original("anthropic")?.compat?.supportsTemperature === false;
}

function encodeEfforts(model: SourceModel): string {
  if (!model.reasoning || !model.thinkingLevelMap) return "";
  return source.getSupportedThinkingLevels(model)
    .map((level) => ReasoningEffort.parse(level === "off" ? "none" : level))
    .map((effort) => ReasoningEffort.options.indexOf(effort)).join("");
}

function encodeModel(model: SourceModel, providerId: string, preset: Preset): ModelRow | undefined {
  const { findProtocol, paths } = preset;
  const protocol = findProtocol ? findProtocol(model.id) : paths && OWN_PROTOCOLS[model.api];
  if (protocol === null || OUT_OF_REACH.test(model.id)) return undefined;
  const images = model.input.includes("image");
  const traits = [
    images && TRAITS.images,
    images && (READS_PDFS.includes(providerId) || protocol === "anthropic") && TRAITS.pdfs,
    model.reasoning && TRAITS.reasoning,
    refusesSampling(model, preset, providerId) && TRAITS.fixedSampling,
    PROTOCOL_LETTERS.find(([, name]) => name === protocol)?.[0],
    encodeEfforts(model),
  ].filter(Boolean).join("");
  const tiers = (model.cost.tiers ?? [])
    .map((tier): [number, RateRow] => [tier.inputTokensAbove, encodeRates(tier)]);
  return [model.id, findWindow(model), model.maxTokens, traits, encodeRates(model.cost), ...tiers];
}

function findAddress(id: string): NonNullable<Preset["cloud"]> {
  const models = source.getBuiltinModels(id);
  const [api, protocol, suffix] = APIS.find(([api]) => models.some((m) => m.api === api)) ?? [];
  const name = source.builtinProviders().find((provider) => provider.id === id)?.name;
  if (!protocol || !name) throw new Error(`${SOURCE} has nothing we can call for ${id}`);
  return { name, protocol, baseUrl: `${models.find((m) => m.api === api)?.baseUrl}${suffix}` };
}

/** A template literal that holds `rows` as JSON, one a line. */
function printRows(rows: readonly unknown[]): string {
  const lines = rows.map((row) => JSON.stringify(row).replace(/[\\`]|\$\{/g, "\\$&"));
  return `\`[\n${lines.join(",\n")}\n]\``;
}

function printProvider([id, preset]: [string, Preset]): string {
  const rows = source.getBuiltinModels(id).map((model) => encodeModel(model, id, preset))
    .filter((row) => row !== undefined);
  const ids = rows.map(([modelId]) => modelId);
  const missing = Object.values(preset.auto).find((pick) => !ids.includes(pick));
  if (missing) throw new Error(`${id} has no model ${missing}. Choose from: ${ids.join(", ")}`);
  const address = JSON.stringify(preset.cloud ?? findAddress(id)).slice(0, -1);
  return `"${id}":${address},"models":${printRows(rows)}},\n`;
}

function write(file: string, credit: string, code: string): Promise<void> {
  return Deno.writeTextFile(
    new URL(`../providers/catalog/${file}`, import.meta.url),
    `// deno-fmt-ignore-file\n// Written by \`deno task catalog\`; do not edit.\n// ${credit}\n${code}`,
  );
}

const date = new Date(source.getBuiltinModelDataGeneratedAt()).toISOString().slice(0, 10);
const longTail = await readLongTail();
await write(
  "snapshot.ts",
  `Addresses, limits and prices are from ${SOURCE} (MIT licence).`,
  `import type { SnapshotProvider } from "./snapshot_format.ts";

export const SNAPSHOT_DATE = "${date}";
export const SNAPSHOT_SOURCE = "the built-in snapshot";

export const SNAPSHOT: Readonly<Record<string, SnapshotProvider>> = {
${Object.entries(PRESETS).map(printProvider).join("")}};
`,
);
await write(
  "long_tail.ts",
  `From ${LONG_TAIL_SOURCE} (Apache-2.0 licence), which has it from models.dev (MIT licence).`,
  `\n/** A \`LongTailRow[]\`. */\nexport const LONG_TAIL: string = ${printRows(longTail)};\n`,
);
const builtIn = Object.keys(PRESETS).length;
console.log(`Wrote the catalog of ${date}: ${builtIn} providers and ${longTail.length} more`);
