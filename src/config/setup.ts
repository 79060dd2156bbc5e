import { type Environment, type Secrets, SetupError } from "../core/mod.ts";
import type { Config } from "./config.ts";
import { readConfigFile } from "./load.ts";
import { resolveConfig } from "./resolve.ts";

/** What the operator has given one node: its variables, and the config that it reads with them. */
export interface Setup {
  env: Environment;
  config: Config;
  /** The config file that was read. */
  file: string | null;
  /** Whether the config file is missing or holds no setting. */
  blank: boolean;
}

export interface SetupSources {
  config?: unknown;
  configFile?: string | undefined;
  env?: Environment | (() => Environment) | undefined;
}

const RESTART_ONLY = new RegExp(
  "^(DATABASE_URL|PG[A-Z_]+|PORT|DATA_DIR|A2A_ENABLED|REQUIRE_API_KEY|INITIAL_PASSWORD|" +
    "OMNIROUTE_(API_KEY|BASE_URL)|CONDUCTOR_\\w+|(HTTPS?|NO)_PROXY)$",
  "i",
);

export function readSetup(sources: SetupSources, secrets: Secrets): Setup {
  const env = typeof sources.env === "function" ? sources.env() : sources.env ?? {};
  if (!sources.config) return { env, ...readConfigFile(sources.configFile, env, secrets) };
  return { env, config: resolveConfig(sources.config, env, secrets), file: null, blank: false };
}

/** An editor empties or removes a file for a moment as it saves. */
export function refuseEmptied(before: Setup, after: Setup): void {
  if (!after.blank) return;
  if (!before.blank) {
    throw new SetupError(
      "The config file is empty or gone, as during a save, so the old config stays. " +
        "To run with no settings, write {} in it.",
    );
  }
  if (before.config.providers.length > 0 && after.config.providers.length === 0) {
    throw new SetupError(
      "The environment no longer gives any provider, as while .env is being saved, so the old " +
        "config stays. To run with none, restart.",
    );
  }
}

/** The variables that differ, of those that only start-up reads. */
export function findRestartOnly(first: Environment, now: Environment): string[] {
  return Object.keys({ ...first, ...now })
    .filter((name) => RESTART_ONLY.test(name) && first[name] !== now[name]);
}
