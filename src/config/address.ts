import { Protocol, type ProviderEntry } from "../../schemas/config/providers.ts";
import { type Environment, fillVariables } from "../core/mod.ts";
import { type CatalogProvider, catalogProviders, type Provider } from "../providers/mod.ts";
import { didYouMean, fault } from "./fault.ts";
import { ollamaBaseUrl, parseBaseUrl } from "./urls.ts";

/** One provider as the operator gave it. */
export interface Source {
  id: string;
  path: string;
  entry: ProviderEntry;
  preset: CatalogProvider | undefined;
  env: Environment;
}

export interface Address extends Pick<Provider, "protocol" | "protocolUrls"> {
  url: URL;
  /** The setting that it came from. */
  field: string;
  /** Whether it is some other server than the catalog's of that name. */
  moved: boolean;
}

/** Variables that hold a whole address, as each cloud's own SDK reads them. */
const ENDPOINT_VARIABLES: Readonly<Record<string, string[]>> = {
  "azure": ["AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_BASE_URL"],
  "amazon-bedrock": ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
};

/** SDKs differ in what they call a part of an address. The first that is set is used. */
const VARIABLE_NAMES: Readonly<Record<string, string[]>> = {
  AZURE_RESOURCE_NAME: ["AZURE_RESOURCE_NAME", "AZURE_OPENAI_RESOURCE_NAME"],
  AWS_REGION: ["AWS_REGION", "AWS_DEFAULT_REGION"],
  GOOGLE_CLOUD_PROJECT: ["GOOGLE_VERTEX_PROJECT", "GOOGLE_CLOUD_PROJECT"],
  GOOGLE_CLOUD_LOCATION: ["GOOGLE_VERTEX_LOCATION", "GOOGLE_CLOUD_LOCATION"],
};

/** An address that switches its provider on, and the variable that holds it. */
export function findAddressInEnvironment(
  id: string,
  env: Environment,
): [string, string] | undefined {
  if (id === "openai" && env.OPENAI_BASE_URL) return [env.OPENAI_BASE_URL, "OPENAI_BASE_URL"];
  if (id === "ollama" && env.OLLAMA_HOST) return [ollamaBaseUrl(env.OLLAMA_HOST), "OLLAMA_HOST"];
}

function fillTemplate(template: string, { path, env }: Source): string {
  const read = (name: string): string | undefined => {
    const variable = (VARIABLE_NAMES[name] ?? [name]).find((other) => env[other]?.trim());
    if (variable === undefined) return undefined;
    const isHost = template.startsWith(`https://\${${name}}/`);
    const typed = env[variable]?.trim() ?? "";
    const value = isHost ? typed.replace(/^https:\/\/|\/+$/gi, "") : typed.toLowerCase();
    // Anything more could change which host gets the key.
    if ((isHost ? /^[\w.-]+$/ : /^[\w-]+$/).test(value)) return value;
    const expected = isHost ? "a host name" : "a name of letters, digits and hyphens";
    throw fault(variable, `must be ${expected}. For a whole address, give ${path}.baseUrl.`);
  };
  const unset = (name: string): Error =>
    fault(path, `has no address. Set ${name}, or give baseUrl in the form ${template}.`);
  return locateVertexHost(fillVariables(template, read, unset));
}

/** Each location of Vertex has a host of its own. */
function locateVertexHost(address: string): string {
  const location = /^https:\/\/aiplatform\.googleapis\.com\/.*\/locations\/([^/]+)/.exec(address)
    ?.[1];
  if (location === undefined || location === "global") return address;
  const multiRegion = location === "us" || location === "eu";
  return address.replace(
    "aiplatform",
    multiRegion ? `aiplatform.${location}.rep` : `${location}-aiplatform`,
  );
}

/** The base URL as it was written, and the setting it came from. */
function findAddress(source: Source): [string, string] {
  const { id, path, entry, preset, env } = source;
  const field = `${path}.baseUrl`;
  if (entry.baseUrl) return [entry.baseUrl, field];
  if (!preset) {
    const advice = didYouMean(id, catalogProviders().map(({ id }) => id));
    throw fault(field, `is required, since "${id}" is not in the catalog. ${advice}`.trim());
  }
  const variable = ENDPOINT_VARIABLES[preset.id]?.find((name) => env[name]);
  if (variable) return [env[variable] ?? "", variable];
  return findAddressInEnvironment(preset.id, env) ?? [fillTemplate(preset.baseUrl, source), field];
}

export function resolveAddress(source: Source): Address {
  const { entry, preset } = source;
  const protocol = entry.protocol ?? preset?.protocol ?? "openai";
  const [text, field] = findAddress(source);
  const url = parseBaseUrl(text, protocol, field);
  if (!preset) return { url, field, protocol, moved: true };

  const { kind, baseUrl, paths } = preset;
  const [, origin = "", usualPath = ""] = /^(\w+:\/\/[^/]+)(.*)/.exec(baseUrl) ?? [];
  const anyHost = kind === "cloud" || origin.includes("${");
  const sameServer = anyHost || url.origin === origin;
  const bare = url.pathname === "/" || (kind === "cloud" && url.pathname === "/openai");
  if (bare && (sameServer || kind === "local")) url.pathname = fillTemplate(usualPath, source);

  // A cloud has many hosts, private ones among them, so it is known by its path.
  const ending = paths?.[protocol];
  const usual = ending !== undefined && url.pathname.endsWith(ending);
  const moved = kind === "cloud" ? !usual : !sameServer;
  if (!usual) return { url, field, protocol, moved };
  const root = url.origin + url.pathname.slice(0, -ending.length);
  const protocolUrls = Object.fromEntries(
    Protocol.options.flatMap((other) =>
      paths?.[other] ? [[other, root + paths[other] + url.search]] : []
    ),
  );
  return { url, field, protocol, moved, protocolUrls };
}
