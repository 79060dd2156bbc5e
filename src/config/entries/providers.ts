// Turns a provider that came through the API into what is stored, and back.
import { createHash } from "node:crypto";
import { ProviderEntry } from "../../../schemas/config/providers.ts";
import { type Environment, Secrets, SetupError } from "../../core/mod.ts";
import { findCatalogProvider, type Provider } from "../../providers/mod.ts";
import { fault } from "../fault.ts";
import { resolveProviders } from "../providers.ts";
import { parseTyped } from "../resolve.ts";
import type { Encryption } from "./encryption.ts";
import {
  hasPlaceholder,
  HiddenSecrets,
  hideSecrets,
  listStrings,
  restoreSecrets,
} from "./placeholders.ts";
import type { StoredProvider } from "./stored.ts";

const MOVED = "The address has changed, and a stored secret is never sent to a new one. " +
  "Give the secrets again in place of their placeholders; on the command line, add --ask-key.";

/** Names by which a proxy or a gateway is told where to send a call on to. */
const FORWARDING_NAME = /(host|forwarded|ur[il]|api.?base|endpoint|upstream|target)$/i;
const NAMES_THE_SENDER = /(referer|origin)$/i;

export interface SecretSources {
  env: Environment;
  encryption: Encryption;
}

function resolveOne(
  id: string,
  entry: ProviderEntry,
  env: Environment,
  secrets: Secrets,
): Provider {
  const [provider] = resolveProviders({ [id]: entry }, env, secrets);
  if (provider) return provider;
  throw fault(`providers.${id}`, "gives no provider.");
}

/** All that decides who receives a provider's credentials. A query may itself be one. */
function describeAddress(provider: Provider, entry: ProviderEntry): string {
  const urls = [provider.baseUrl, entry.oauth?.tokenUrl ?? []].flat();
  const forwarding = listForwarding(entry, urls).join("\n");
  // A digest, since the address is stored in the clear.
  const digest = forwarding && createHash("sha256").update(forwarding).digest("base64");
  return [...urls.map((url) => url.replace(/\?.*/s, "")), digest].filter(Boolean).join(" ");
}

/** The headers, parameters and body fields that could make a gateway pass a key on. */
function listForwarding(entry: ProviderEntry, urls: string[]): string[] {
  const { headers, authHeader = "", extraBody, models = {} } = entry;
  const queries = urls.flatMap((url) => [...URL.parse(url)?.searchParams ?? []])
    .map(([name, value]) => ({ [name]: value }));
  const bodies = [extraBody, ...Object.values(models).map((model) => model.extraBody)];
  const found = listStrings([headers, { [authHeader]: "the key" }, queries, bodies])
    .filter(({ field, text }) =>
      FORWARDING_NAME.test(field) || (/https?:\/\//i.test(text) && !NAMES_THE_SENDER.test(field))
    );
  return [...new Set(found.map(({ field, text }) => `${field} ${text}`))].sort();
}

/** Whether a key in `env` is meant for the catalog's address, and the entry would send it there. */
function mayUseEnvironment(id: string, entry: ProviderEntry, env: Environment): boolean {
  const preset = findCatalogProvider(entry.extends ?? id);
  try {
    const [address, usual] = [entry, { extends: entry.extends }]
      .map((given) => describeAddress(resolveOne(id, given, env, new Secrets()), given));
    // A cloud's address in the catalog is completed by the environment.
    return address === usual && (usual === preset?.baseUrl || /\$\{/.test(preset?.baseUrl ?? ""));
  } catch (error) {
    if (error instanceof SetupError) return false;
    throw error;
  }
}

function resolveEntry(
  id: string,
  input: unknown,
  env: Environment,
  secrets: Secrets,
): { entry: ProviderEntry; provider: Provider } {
  const entry = parseTyped(ProviderEntry, input);
  const usable = mayUseEnvironment(id, entry, env) ? env : {};
  return { entry, provider: resolveOne(id, entry, usable, secrets) };
}

/** Ties the secrets to their entry, so that an edit in the database cannot redirect them. */
function encryptionContext({ name, entry, address }: StoredProvider): string {
  return JSON.stringify([name, entry, address]);
}

function decryptSecrets(stored: StoredProvider | undefined, encryption: Encryption): HiddenSecrets {
  if (!stored?.secrets) return {};
  return HiddenSecrets.parse(
    JSON.parse(encryption.decrypt(stored.secrets, encryptionContext(stored))),
  );
}

/** Throws a `SetupError` for an entry that cannot be used. Its keys join `secrets`. */
export function openProvider(
  stored: StoredProvider,
  { env, encryption }: SecretSources,
  secrets: Secrets,
): Provider {
  const hidden = decryptSecrets(stored, encryption);
  // A provider's error can quote a header. A short value is more likely a word than a secret.
  for (const { value } of Object.values(hidden)) if (value.length >= 12) secrets.add(value);
  const input = restoreSecrets(stored.entry, hidden);
  const { entry, provider } = resolveEntry(stored.name, input, env, secrets);
  // A variable can be part of a cloud's address. The catalog's own may change with a release.
  const trusted = [stored.address, findCatalogProvider(entry.extends ?? stored.name)?.baseUrl];
  if (!stored.secrets || trusted.includes(describeAddress(provider, entry))) return provider;
  throw new SetupError(MOVED);
}

/** What to store for `input`, which may refer to the secrets of the entry that it replaces. */
export function sealProvider(
  id: string,
  input: Record<string, unknown>,
  replaced: StoredProvider | undefined,
  { env, encryption }: SecretSources,
): StoredProvider {
  const seal = (given: unknown): StoredProvider => {
    const earlier = hasPlaceholder(given) ? decryptSecrets(replaced, encryption) : {};
    const { entry, provider } = resolveEntry(
      id,
      restoreSecrets(given, earlier),
      env,
      new Secrets(),
    );
    const { shown, hidden } = hideSecrets(entry, earlier);
    const stored = { name: provider.id, entry: shown, address: describeAddress(provider, entry) };
    if (Object.keys(hidden).length === 0) return stored;
    const secrets = encryption.encrypt(JSON.stringify(hidden), encryptionContext(stored));
    return { ...stored, secrets };
  };

  const { apiKeys, serviceAccount } = replaced?.entry ?? {};
  const saysHowToSignIn = input.apiKeys || input.serviceAccount || input.oauth || input.noAuth;
  if ((apiKeys || serviceAccount) && !saysHowToSignIn) {
    const withOldKeys = seal({ ...input, apiKeys, serviceAccount });
    if (withOldKeys.address === replaced?.address) return withOldKeys;
  }
  const sealed = seal(input);
  if (hasPlaceholder(input) && sealed.address !== replaced?.address) {
    throw new SetupError(MOVED);
  }
  return sealed;
}
