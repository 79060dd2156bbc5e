import { ApiError, type Client, createClient, StreamError } from "../../sdk/mod.ts";
import type { BuiltInSkills, UntypedSkills } from "../../sdk/mod.ts";
import { PROGRAM } from "../capabilities/mod.ts";
import {
  DEFAULT_HOST,
  DEFAULT_PORT,
  describeError,
  type Environment,
  readEnvironment,
  SECOND,
} from "../core/mod.ts";
import { dataDirFrom, demoDirIn, portFrom } from "./environment.ts";
import { Exit } from "./exit.ts";
import type { ClientFlags } from "./flags.ts";

const SWITCHED_OFF = -32000;
const API_TYPES = /json|event-stream|csv/;
const PATIENCE_SECONDS = 30;
const LOOPBACK_HOSTS = "localhost,127.0.0.0/8,::1";

export type AnyClient = Client<Omit<BuiltInSkills, string> & UntypedSkills>;

interface Target {
  url: URL;
  key: string | undefined;
  dataDir: string;
}

/** Runs `use` with a client of the server that the flags name, and puts any failure into words. */
export function withAgent<Result>(
  flags: ClientFlags,
  use: (client: AnyClient) => Promise<Result>,
): Promise<Result> {
  const target = findTarget(flags);
  return use(buildClient(target, target.key)).catch((error) => explain(error, target));
}

/** As `withAgent`, for management calls. With no key, a refusal is met with the set-up token. */
export async function withManagement<Result>(
  flags: ClientFlags,
  use: (client: AnyClient) => Promise<Result>,
): Promise<Result> {
  const target = findTarget(flags);
  let failure: unknown;
  for await (const key of credentialsFor(target)) {
    try {
      return await use(buildClient(target, key, PATIENCE_SECONDS));
    } catch (error) {
      failure = error;
      if (!(error instanceof ApiError && error.status === 401)) break;
    }
  }
  return explain(failure, target);
}

async function* credentialsFor({ url, key, dataDir }: Target): AsyncGenerator<string | undefined> {
  yield key;
  if (key !== undefined) return;
  const { isLoopbackName, readSetupToken } = await import("../access/mod.ts");
  if (!isLoopbackName(url.hostname)) return;
  for (const folder of [dataDir, demoDirIn(dataDir)]) {
    // Whoever may not read the folder is not the operator, and gets the server's refusal.
    const token = await readSetupToken(folder).catch(() => undefined);
    if (token) yield token;
  }
}

function findTarget(flags: ClientFlags): Target {
  const env = readEnvironment();
  // Through a proxy, a local server would be out of reach and the proxy would see the credential.
  Deno.env.set("NO_PROXY", [env.NO_PROXY ?? env.no_proxy, LOOPBACK_HOSTS].filter(Boolean).join());
  const key = flags.key ?? env.OMNIROUTE_CLIENT_KEY ?? env.OMNIROUTE_API_KEY;
  if (key && /[^ -~]/.test(key)) throw new Exit("usage", "The key must be printable ASCII.");
  return { url: findUrl(flags, env), key, dataDir: dataDirFrom(flags, env) };
}

function findUrl(flags: ClientFlags, env: Environment): URL {
  const named = flags.url ?? env.OMNIROUTE_BASE_URL;
  const url = URL.parse(named ?? `http://${DEFAULT_HOST}:${portFrom(env) ?? DEFAULT_PORT}`);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new Exit(
    "usage",
    `${flags.url ? "--url" : "OMNIROUTE_BASE_URL"} must be an http or https URL with no user, ` +
      `query or fragment, such as http://${DEFAULT_HOST}:${DEFAULT_PORT}.`,
  );
}

function buildClient({ url }: Target, apiKey: string | undefined, seconds?: number): AnyClient {
  const unreachable = (reason: string): Exit =>
    new Exit(
      "unreachable",
      `Cannot reach the server at ${url.origin}: ${reason}\n` +
        `Start it with \`${PROGRAM} start\`, or say where it is with --url.`,
    );
  return createClient<UntypedSkills>({
    baseUrl: url,
    apiKey,
    async fetch(request): Promise<Response> {
      const limit = seconds ? { signal: AbortSignal.timeout(seconds * SECOND) } : {};
      const response = await fetch(request, limit).catch((error: unknown) => {
        const cause = describeError(error instanceof Error ? error.cause ?? error : error);
        throw unreachable(cause.replace(/.*: /s, ""));
      });
      if (!response.ok || API_TYPES.test(response.headers.get("content-type") ?? "")) {
        return response;
      }
      throw unreachable("some other program answers there.");
    },
  });
}

function explain(error: unknown, { url }: Target): never {
  if (error instanceof StreamError) {
    throw new Exit("unreachable", `Lost the server at ${url.origin}. ${error.message}.`);
  }
  if (!(error instanceof ApiError)) throw error;
  if (error.code === SWITCHED_OFF) {
    throw new Exit("failed", `A2A is switched off. Switch it on with \`${PROGRAM} enable\`.`);
  }
  throw new Exit("failed", [error.message, ...adviceFor(error)].join("\n"));
}

function adviceFor({ status, retryAfterMs }: ApiError): string[] {
  if (status === 401) return ["Give a valid key in OMNIROUTE_CLIENT_KEY, or with --key."];
  return retryAfterMs ? [`Try again in ${Math.ceil(retryAfterMs / SECOND)} s.`] : [];
}
