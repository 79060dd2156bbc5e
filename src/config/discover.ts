import { describeError, type Environment, type Runtime, SECOND } from "../core/mod.ts";
import {
  applyFacts,
  listModels,
  type Model,
  type ModelFacts,
  type Provider,
  unlistedModel,
} from "../providers/mod.ts";
import type { Config } from "./config.ts";
import { chooseForAuto, findModel, outOfAuto } from "./models.ts";

/** Start-up waits this long for a list. One that is slower comes with the next round. */
const QUICK_MS = 2 * SECOND;

function withListed(provider: Provider, listed: ModelFacts[]): Provider {
  const { catalog = [], price = null } = provider.discovery ?? {};
  const served = listed.map((facts): Model => {
    const known = findModel(catalog, facts.id) ?? unlistedModel(facts.id, price);
    // Few lists give the dearer rates of long prompts, which still apply.
    const tiers = facts.price?.tiers ?? known.price?.tiers;
    const listedPrice = facts.price && tiers ? { ...facts.price, tiers } : facts.price;
    return applyFacts(known, { ...facts, price: listedPrice });
  });
  const ids = new Set(served.map(({ id }) => id.toLowerCase()));
  const absent = provider.models.filter(({ id }) => !ids.has(id.toLowerCase()));
  const models = [...chooseForAuto(served, catalog, provider.vendor), ...outOfAuto(absent)];
  return { ...provider, models };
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
  timeoutMs: number = QUICK_MS,
): Promise<Config> {
  if (!config.providers.some(({ discovery }) => discovery)) return config;
  const deadline = new AbortController();
  const stopTimer = clock.after(timeoutMs, () => deadline.abort(new Error("Timed out")));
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
