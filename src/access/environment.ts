import { z } from "zod";
import { type Environment, SetupError } from "../core/mod.ts";
import { isLoopbackName } from "./network.ts";

/** What the environment and the listen address say about access. Fixed until a restart. */
export interface Deployment {
  operatorKey: string | undefined;
  initialPassword: string | undefined;
  /** `undefined` when `REQUIRE_API_KEY` is unset, which is stricter than `false`. */
  requireApiKey: boolean | undefined;
  baseUrl: string | undefined;
  /** How other machines can reach the server, in words for the operator. */
  exposure: string | undefined;
}

export function readDeployment(env: Environment, host: string): Deployment {
  const baseUrl = readBaseUrl(env.OMNIROUTE_BASE_URL);
  return {
    operatorKey: readOperatorKey(env.OMNIROUTE_API_KEY),
    initialPassword: env.INITIAL_PASSWORD,
    requireApiKey: readSwitch(env.REQUIRE_API_KEY),
    baseUrl: baseUrl?.href.replace(/\/+$/, ""),
    exposure: describeExposure(host, baseUrl),
  };
}

function describeExposure(host: string, baseUrl: URL | undefined): string | undefined {
  if (!isLoopbackName(host)) return `Listening on ${host}`;
  if (baseUrl && !isLoopbackName(baseUrl.hostname)) return `OMNIROUTE_BASE_URL=${baseUrl.origin}`;
}

function readOperatorKey(key: string | undefined): string | undefined {
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  throw new SetupError("OMNIROUTE_API_KEY must be printable ASCII, to fit in an HTTP header.");
}

function readSwitch(text: string | undefined): boolean | undefined {
  const parsed = z.stringbool().optional().safeParse(text);
  if (parsed.success) return parsed.data;
  throw new SetupError(`REQUIRE_API_KEY must be true or false, not "${text}".`);
}

function readBaseUrl(text: string | undefined): URL | undefined {
  if (text === undefined) return undefined;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new SetupError(
    "OMNIROUTE_BASE_URL must be an http or https URL with no user, query or fragment, " +
      "such as https://agent.example.com.",
  );
}
