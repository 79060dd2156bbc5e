import { describeError, type Environment, type Runtime, SECOND } from "../core/mod.ts";
import { type ListedModel, listModels, type Model, type Provider } from "../providers/mod.ts";
import type { Config } from "./config.ts";
import { findModel, outOfAuto, unlistedModel } from "./models.ts";

const TIMEOUT_MS = 2 * SECOND;

function withListed(provider: Provider, listed: ListedModel[]): Provider {
  const { catalog = [], price = null } = provider.discovery ?? {};
  // A proxy for a catalog provider lists dear models too, so the short list holds where it can.
  const shortListed = listed.some(({ id }) => findModel(catalog, id)?.uses.includes("general"));
  const served = listed.map(({ id, contextWindow }): Model => {
    const known = findModel(catalog, id);
    const model = known ?? unlistedModel(id, price);
    return {
      ...model,
      contextWindow: contextWindow ?? model.contextWindow,
      uses: shortListed ? known?.uses ?? [] : ["general"],
    };
  });
  const absent = provider.models.filter(({ id }) => !findModel(served, id));
  return { ...provider, models: [...served, ...outOfAuto(absent)] };
}

/**
 * Asks each configured server whose models nobody declared for its list. It never rejects: a
 * server that gives none is logged and keeps what it had. With nothing new, `config` itself
 * comes back, so it can be called again and again.
 */
export async function discoverModels(
  config: Config,
  { clock, log }: Pick<Runtime, "clock" | "log">,
  env?: Environment,
): Promise<Config> {
  if (!config.providers.some(({ discovery }) => discovery)) return config;
  const deadline = new AbortController();
  const stopTimer = clock.after(TIMEOUT_MS, () => deadline.abort(new Error("Timed out")));
  const providers = await Promise.all(config.providers.map(async (provider) => {
    if (!provider.discovery) return provider;
    try {
      const listed = await listModels(provider, deadline.signal, env);
      if (listed.length === 0) throw new Error("It lists no chat model");
      return withListed(provider, listed);
    } catch (error) {
      const level = provider.models.length === 0 ? "warn" : "debug";
      log[level]("could not list a provider's models; start it, or declare them in the config", {
        provider: provider.id,
        error: describeError(error),
      });
      return provider;
    }
  }));
  stopTimer();
  const same = JSON.stringify(providers) === JSON.stringify(config.providers);
  return same ? config : { ...config, providers };
}
