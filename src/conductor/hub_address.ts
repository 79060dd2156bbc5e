import { checkCredentialUrl, parseHttpUrl } from "../config/mod.ts";
import type { Environment, Secrets } from "../core/mod.ts";
import type { HubOptions } from "./hub.ts";

const SETTING = "CONDUCTOR_HUB_URL";

/** Where the hub is and what it takes as proof, or nothing when none is configured. */
export function hubAddress(
  env: Environment,
  secrets: Secrets,
): Pick<HubOptions, "url" | "token" | "orchestratorToken"> | undefined {
  const { CONDUCTOR_HUB_TOKEN: token, CONDUCTOR_ORCHESTRATOR_TOKEN: orchestratorToken } = env;
  secrets.add(token);
  secrets.add(orchestratorToken);
  const text = env[SETTING];
  if (text === undefined) return undefined;
  const url = parseHttpUrl(text, SETTING);
  if (token || orchestratorToken || url.username || url.password) checkCredentialUrl(url, SETTING);
  return { url: url.origin + url.pathname.replace(/\/+$/, ""), token, orchestratorToken };
}
