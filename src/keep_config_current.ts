import { type Config, discoverModels } from "./config/mod.ts";
import {
  describeError,
  type Environment,
  type Live,
  MINUTE,
  type Runtime,
  SECOND,
} from "./core/mod.ts";

const RETRY_DISCOVERY_MS = 5 * SECOND;
const REPEAT_DISCOVERY_MS = 5 * MINUTE;

/**
 * Keeps the model lists of local servers fresh, and returns the function that reads the config
 * again. That function throws for a faulty config, and the old one stays.
 */
export function keepConfigCurrent(
  config: Live<Config>,
  read: () => Config,
  runtime: Runtime,
  env: Environment,
): () => Promise<Config> {
  const pauseMs = (): number =>
    config.current.providers.some(({ models }) => models.length === 0)
      ? RETRY_DISCOVERY_MS
      : REPEAT_DISCOVERY_MS;
  runtime.jobs.every("list models", pauseMs, async () => {
    const before = config.current;
    const after = await discoverModels(before, runtime, env);
    if (after !== before && config.current === before) config.replace(after);
  });

  let reloads = 0;
  return async () => {
    const turn = ++reloads;
    try {
      const fresh = await discoverModels(read(), runtime, env);
      if (turn === reloads) config.replace(fresh);
      runtime.log.info("reloaded the config");
      return fresh;
    } catch (error) {
      runtime.log.error("kept the old config", { error: describeError(error) });
      throw error;
    }
  };
}
