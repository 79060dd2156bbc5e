import { describeError, type Environment, type Runtime, SECOND } from "../core/mod.ts";
import { type ListedModel, listModels, type Model, type Provider } from "../providers/mod.ts";
import type { Config } from "./config.ts";
import { findModel, outOfAuto, unlistedModel } from "./models.ts";

const TIMEOUT_MS = 2 * SECOND;

/** OpenAI's ids that `auto` should not take: dear, outdated, tiny or made for another API. */
const NOT_FOR_AUTO =
  /(^|\/)(o1\b|gpt-3|gpt-4(\.5|-|$)|computer-use|codex|(o\d|gpt-\d).*-(pro|nano|codex|search|deep-research)\b)/i;

function outputRate({ price }: Model): number {
  return price?.output ?? 0;
}

/** Where prices are unknown, a "pro" model is taken for the dearer. */
function cheaperFirst(a: Model, b: Model): number {
  const isPro = ({ id }: Model): number => Number(/-pro\b/i.test(id));
  return (outputRate(a) || Infinity) - (outputRate(b) || Infinity) || isPro(a) - isPro(b);
}

/** Gives `uses` to those of a server's models that `auto` may choose. */
function withUses(served: readonly Model[], catalog: readonly Model[]): Model[] {
  const usesOf = ({ id }: Model): Model["uses"] => findModel(catalog, id)?.uses ?? [];
  // A proxy for a catalog provider lists dear models too, so the short list holds where it can.
  if (served.some((model) => usesOf(model).includes("general"))) {
    return served.map((model) => ({ ...model, uses: usesOf(model) }));
  }
  const ceiling = Math.max(0, ...catalog.filter(({ uses }) => uses.length > 0).map(outputRate));
  const sound = served.filter((model) =>
    outputRate(model) <= ceiling && !NOT_FOR_AUTO.test(model.id)
  );
  // A server that offers nothing better was still set up to be used.
  const chosen = new Set(sound.length > 0 ? sound : served.toSorted(cheaperFirst).slice(0, 1));
  return served.map((model) => ({
    ...model,
    uses: chosen.has(model) ? ["general", ...usesOf(model)] : [],
  }));
}

function withListed(provider: Provider, listed: ListedModel[]): Provider {
  const { catalog = [], price = null } = provider.discovery ?? {};
  const served = listed.map(({ id, contextWindow }): Model => {
    const model = findModel(catalog, id) ?? unlistedModel(id, price);
    return { ...model, contextWindow: contextWindow ?? model.contextWindow };
  });
  const absent = provider.models.filter(({ id }) => !findModel(served, id));
  return { ...provider, models: [...withUses(served, catalog), ...outOfAuto(absent)] };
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
