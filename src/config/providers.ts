import { createHash } from "node:crypto";
import type { ProviderEntry } from "../../schemas/config/providers.ts";
import type { Environment, Secrets } from "../core/mod.ts";
import {
  type CatalogProvider,
  catalogProviders,
  type Compatibility,
  type Connection,
  findCatalogProvider,
  isPrivateHost,
  mainProviders,
  type ModelPlan,
  type OAuthClient,
  type Provider,
  STOP_ON_DISCONNECT,
} from "../providers/mod.ts";
import { type Address, findAddressInEnvironment, resolveAddress, type Source } from "./address.ts";
import { fault, sameName, suggest } from "./fault.ts";
import { resolveModels } from "./models.ts";
import { readServiceAccount } from "./service_account.ts";
import { checkCredentialUrl, parseHttpUrl } from "./urls.ts";

const FREE = { input: 0, output: 0 };
const CREDENTIAL_NAME = /auth|key|token|secret|password|cookie|sig/i;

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
    return resolveProvider({ id, path, entry, preset: findPreset(id, entry, path), env }, secrets);
  });
}

function fromEnvironment(env: Environment): [string, ProviderEntry][] {
  return mainProviders()
    .filter(({ id, foundByKey, keyVariables }) =>
      (foundByKey && keyVariables.some((name) => env[name])) || findAddressInEnvironment(id, env)
    )
    .map(({ id }) => [id, {}]);
}

function findPreset(id: string, entry: ProviderEntry, path: string): CatalogProvider | undefined {
  const preset = findCatalogProvider(entry.extends ?? id);
  if (preset || entry.extends === undefined) return preset;
  const advice = suggest(entry.extends, catalogProviders().map(({ id }) => id));
  throw fault(`${path}.extends`, `not in the catalog. ${advice}`);
}

function checkOneCredential({ path, entry }: Source): void {
  const { apiKeys, serviceAccount, oauth, noAuth } = entry;
  const [first, second] = Object.entries({ apiKeys: apiKeys?.length, serviceAccount, oauth })
    .filter(([, given]) => given).map(([name]) => name);
  const other = second ?? (noAuth && first !== "oauth" ? "noAuth" : undefined);
  if (first && other) throw fault(`${path}.${first}`, `cannot be used with ${other}.`);
}

function resolveKeys({ path, entry, preset, env }: Source, { moved }: Address): string[] {
  if (entry.apiKeys) return [...new Set(entry.apiKeys)];
  const variable = preset?.keyVariables.find((name) => env[name]) ?? preset?.keyVariables[0];
  if (!variable || entry.oauth || entry.serviceAccount || entry.noAuth) return [];
  const key = env[variable];
  if (key && /[^\x20-\x7e]/.test(key)) throw fault(variable, "must be one line of plain ASCII.");
  if (key) return [key];
  const inHeader = preset?.kind === "cloud" &&
    Object.keys(entry.headers ?? {}).some((name) => CREDENTIAL_NAME.test(name));
  if (moved || inHeader || preset?.noAuth) return [];
  throw fault(path, `has no key. Set ${variable}, or give apiKeys.`);
}

function createConnections(id: string, keys: string[]): Connection[] {
  if (keys.length === 0) return [{ id }];
  // A digest follows its key when the list is reordered, and is too short to give it away.
  const digest = (key: string): string =>
    createHash("sha256").update(`${id}:${key}`).digest("hex").slice(0, 8);
  return keys.map((apiKey) => ({ id: `${id}:${digest(apiKey)}`, apiKey }));
}

function resolveCompatibility({ entry, preset }: Source, { moved }: Address): Compatibility {
  // Another server under a known name may not share the original's habits.
  const usual = moved ? undefined : preset?.compatibility;
  return {
    maxTokensField: entry.maxTokensField ?? usual?.maxTokensField,
    streamOptions: entry.streamOptions ?? usual?.streamOptions,
    anthropicVersion: entry.anthropicVersion,
    authHeader: entry.authHeader ?? (entry.oauth ? undefined : usual?.authHeader),
    headers: entry.headers,
  };
}

/** Every secret that goes to the provider or its token endpoint, or signs for it. */
function listCredentials(entry: ProviderEntry, url: URL, oauth: OAuthClient | undefined): string[] {
  const extras = [...Object.entries(entry.headers ?? {}), ...url.searchParams]
    .filter(([name]) => CREDENTIAL_NAME.test(name))
    .map(([, value]) => value.replace(/^(bearer|basic) +/i, ""));
  if (!oauth) return extras;
  return [...extras, "privateKey" in oauth ? oauth.privateKey : oauth.clientSecret];
}

function isLocalRuntime(preset: CatalogProvider | undefined, url: URL): boolean {
  return preset?.kind === "local" && !/(^|\.)ollama\.com$/.test(url.hostname);
}

/** A server in doubt is taken to write on. One on a private address may be a proxy to a cloud. */
function findWhetherItStops({ entry, preset }: Source, address: Address): boolean {
  if (entry.gateway) return false;
  if (isLocalRuntime(preset, address.url)) return true;
  return preset !== undefined && STOP_ON_DISCONNECT.includes(preset.id) && !address.moved;
}

function planModels({ entry, preset }: Source, address: Address): ModelPlan {
  const { models: declared = {}, auto, gateway = false } = entry;
  const { moved, url, protocol } = address;
  const declares = Object.keys(declared).length > 0;
  const listsItsOwn = moved || preset?.kind === "local" || preset?.kind === "long-tail";
  // An Azure resource serves only what its owner has deployed, under any names.
  const deployed = preset?.id === "azure";
  const takesAnyModel = gateway || (!declares && (listsItsOwn || deployed));
  return {
    vendor: preset?.id,
    declared,
    auto,
    // The short list says nothing of a different server whose own models are declared.
    catalog: !declares ? "short-list" : deployed ? "facts" : moved ? "by-name" : "short-list",
    price: isLocalRuntime(preset, url) ? FREE : null,
    mixesProtocols: protocol === preset?.protocol && !(moved && preset.kind === "cloud"),
    takesAnyModel,
    asksServer: listsItsOwn && !declares && !gateway && !auto,
  };
}

function resolveProvider(source: Source, secrets: Secrets): Provider {
  const { id, path, entry, preset, env } = source;
  const { gateway = false } = entry;
  checkOneCredential(source);
  const google = readServiceAccount(source);
  const address = resolveAddress({
    ...source,
    env: google?.project
      ? { ...env, GOOGLE_CLOUD_PROJECT: env.GOOGLE_CLOUD_PROJECT || google.project }
      : env,
  });
  const { url, field, protocol, protocolUrls } = address;
  const keys = resolveKeys(source, address);
  const oauth = google?.account ?? entry.oauth;

  const credentials = [...keys, ...listCredentials(entry, url, oauth)];
  for (const credential of credentials) secrets.add(credential);
  if (credentials.length > 0) checkCredentialUrl(url, field);
  if (entry.oauth) {
    const tokenField = `${path}.oauth.tokenUrl`;
    checkCredentialUrl(parseHttpUrl(entry.oauth.tokenUrl, tokenField), tokenField);
  }

  const modelPlan = planModels(source, address);
  return {
    id,
    name: entry.name ?? (entry.extends ? id : preset?.name ?? id),
    protocol,
    baseUrl: url.href.replace(/\/$/, ""),
    protocolUrls,
    connections: createConnections(id, keys),
    ...resolveModels(modelPlan, path),
    modelPlan,
    quota: entry.quota ?? {},
    freeTier: entry.freeTier ?? preset?.freeTier ?? false,
    noAuth: entry.noAuth ?? credentials.length === 0,
    local: entry.local ?? (isPrivateHost(url.hostname) && !gateway),
    gateway,
    stopsOnDisconnect: entry.stopsOnDisconnect ?? findWhetherItStops(source, address),
    vendor: preset?.id,
    compatibility: resolveCompatibility(source, address),
    extraBody: entry.extraBody,
    oauth,
  };
}
