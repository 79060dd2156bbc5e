import { createHash } from "node:crypto";
import type { ProviderEntry } from "../../schemas/config/providers.ts";
import type { Environment, Secrets } from "../core/mod.ts";
import {
  catalogModels,
  type CatalogProvider,
  catalogProviders,
  type Compatibility,
  type Connection,
  findCatalogProvider,
  isPrivateHost,
  type Provider,
} from "../providers/mod.ts";
import { didYouMean, fault, sameName, suggest } from "./fault.ts";
import { outOfAuto, resolveModels } from "./models.ts";
import { checkCredentialUrl, ollamaBaseUrl, parseBaseUrl, parseHttpUrl } from "./urls.ts";

const FREE = { input: 0, output: 0 };
const CREDENTIAL_NAME = /auth|key|token|secret|password|cookie|sig/i;

/** One provider as the operator gave it. */
interface Source {
  id: string;
  path: string;
  entry: ProviderEntry;
  preset: CatalogProvider | undefined;
  env: Environment;
}

/** The providers that the config names or, when it names none, those the environment gives. */
export function resolveProviders(
  entries: Record<string, ProviderEntry> = {},
  env: Environment,
  secrets: Secrets,
): Provider[] {
  const named = Object.keys(entries).length > 0 ? Object.entries(entries) : fromEnvironment(env);
  const seen = new Set<string>();
  return named.map(([typed, entry]) => {
    const path = `providers.${typed}`;
    if (/[/\s"]/.test(typed) || sameName(typed, "auto")) {
      throw fault(path, 'an id cannot be "auto", or hold a slash, a quote or a space.');
    }
    if (seen.has(typed.toLowerCase())) throw fault(path, "is given twice, in another letter case.");
    seen.add(typed.toLowerCase());
    const id = findCatalogProvider(typed) ? typed.toLowerCase() : typed;
    return resolveProvider({ id, path, entry, preset: presetOf(id, entry, path), env }, secrets);
  });
}

function fromEnvironment(env: Environment): [string, ProviderEntry][] {
  return catalogProviders()
    .filter(({ id, foundByKey, keyVariables }) =>
      (foundByKey && keyVariables.some((name) => env[name])) || addressFromEnvironment(id, env)
    )
    .map(({ id }) => [id, {}]);
}

function addressFromEnvironment(id: string, env: Environment): [string, string] | undefined {
  if (id === "openai" && env.OPENAI_BASE_URL) return [env.OPENAI_BASE_URL, "OPENAI_BASE_URL"];
  if (id === "ollama" && env.OLLAMA_HOST) return [ollamaBaseUrl(env.OLLAMA_HOST), "OLLAMA_HOST"];
}

function catalogIds(): string[] {
  return catalogProviders().map(({ id }) => id);
}

function presetOf(id: string, entry: ProviderEntry, path: string): CatalogProvider | undefined {
  const preset = findCatalogProvider(entry.extends ?? id);
  if (preset || entry.extends === undefined) return preset;
  throw fault(`${path}.extends`, `not in the catalog. ${suggest(entry.extends, catalogIds())}`);
}

/** The base URL, and the setting it came from. */
function addressOf({ id, path, entry, preset, env }: Source): [string, string] {
  const field = `${path}.baseUrl`;
  if (entry.baseUrl) return [entry.baseUrl, field];
  if (preset) return addressFromEnvironment(preset.id, env) ?? [preset.baseUrl, field];
  const problem = `is required, since "${id}" is not in the catalog.`;
  throw fault(field, `${problem} ${didYouMean(id, catalogIds())}`.trim());
}

function keysOf({ path, entry, preset, env }: Source, moved: boolean): string[] {
  if (entry.apiKeys?.length && (entry.oauth || entry.noAuth)) {
    throw fault(`${path}.apiKeys`, `cannot be used with ${entry.oauth ? "oauth" : "noAuth"}.`);
  }
  if (entry.apiKeys) return [...new Set(entry.apiKeys)];
  const variable = preset?.keyVariables.find((name) => env[name]) ?? preset?.keyVariables[0];
  if (!variable || entry.oauth || entry.noAuth) return [];
  const key = env[variable];
  if (key && /[^\x20-\x7e]/.test(key)) throw fault(variable, "must be one line of plain ASCII.");
  if (key) return [key];
  if (moved) return [];
  throw fault(path, `has no key. Set ${variable}, or give apiKeys.`);
}

function connectionsOf(id: string, keys: string[]): Connection[] {
  if (keys.length === 0) return [{ id }];
  // A digest follows its key when the list is reordered, and is too short to give it away.
  const digest = (key: string): string =>
    createHash("sha256").update(`${id}:${key}`).digest("hex").slice(0, 8);
  return keys.map((apiKey) => ({ id: `${id}:${digest(apiKey)}`, apiKey }));
}

function resolveCompatibility({ entry, preset }: Source, moved: boolean): Compatibility {
  const { anthropicVersion, authHeader, headers } = entry;
  // Another server under a known name may not share the original's habits.
  const usual = moved ? undefined : preset?.compatibility;
  return {
    maxTokensField: entry.maxTokensField ?? usual?.maxTokensField,
    streamOptions: entry.streamOptions ?? usual?.streamOptions,
    anthropicVersion,
    authHeader,
    headers,
  };
}

/** Every secret that goes to the provider or its token endpoint. */
function credentialsOf({ entry }: Source, keys: string[], url: URL): string[] {
  const extras = [...Object.entries(entry.headers ?? {}), ...url.searchParams]
    .filter(([name]) => CREDENTIAL_NAME.test(name))
    .map(([, value]) => value.replace(/^(bearer|basic) +/i, ""));
  return [...keys, ...extras, ...entry.oauth ? [entry.oauth.clientSecret] : []];
}

function resolveProvider(source: Source, secrets: Secrets): Provider {
  const { id, path, entry, preset } = source;
  const { oauth, gateway = false } = entry;
  const protocol = entry.protocol ?? preset?.protocol ?? "openai";
  const [address, field] = addressOf(source);
  const url = parseBaseUrl(address, protocol, field);
  const moved = !preset || url.origin !== new URL(preset.baseUrl).origin;
  if (url.pathname === "/" && preset && (preset.local || !moved)) {
    url.pathname = new URL(preset.baseUrl).pathname;
  }
  const keys = keysOf(source, moved);

  const credentials = credentialsOf(source, keys, url);
  for (const credential of credentials) secrets.add(credential);
  if (credentials.length > 0) checkCredentialUrl(url, field);
  if (oauth) {
    const tokenField = `${path}.oauth.tokenUrl`;
    checkCredentialUrl(parseHttpUrl(oauth.tokenUrl, tokenField), tokenField);
  }

  const declares = Object.keys(entry.models ?? {}).length > 0;
  const open = gateway || (!declares && (moved || preset?.local === true));
  const privateHost = isPrivateHost(url.hostname);
  const price = preset?.local && !/(^|\.)ollama\.com$/.test(url.hostname) ? FREE : null;
  const listed = preset ? catalogModels(preset.id) : [];
  // The short list says nothing of a different server whose own models are declared.
  const known = moved && declares ? outOfAuto(listed) : listed;
  return {
    id,
    name: entry.name ?? (entry.extends ? id : preset?.name ?? id),
    protocol,
    baseUrl: url.href.replace(/\/$/, ""),
    connections: connectionsOf(id, keys),
    models: resolveModels(entry, { known, price, open }, path),
    quota: entry.quota ?? {},
    freeTier: entry.freeTier ?? preset?.freeTier ?? false,
    noAuth: entry.noAuth ?? credentials.length === 0,
    local: entry.local ?? (privateHost && !gateway),
    gateway,
    vendor: preset?.id,
    compatibility: resolveCompatibility(source, moved),
    oauth,
    discovery: open && !gateway && !entry.auto ? { catalog: listed, price } : undefined,
  };
}
