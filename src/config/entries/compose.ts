// Lays the stored entries beside the file's. One that is faulty is left out, and harms no other.
import type { Combo } from "../../../schemas/config/routing.ts";
import { ComboEntry, type EntryFault } from "../../../schemas/routes/entries.ts";
import { type Secrets, SetupError } from "../../core/mod.ts";
import type { Feed, Provider } from "../../providers/mod.ts";
import { resolveCombos } from "../combos.ts";
import type { Config } from "../config.ts";
import { ConfigFault, pathTo, sameName } from "../fault.ts";
import { applyFeed, outOfAuto } from "../models.ts";
import { parseTyped } from "../resolve.ts";
import { openProvider, type SecretSources } from "./providers.ts";
import type { EntryKind, StoredEntries, StoredEntry } from "./stored.ts";

export interface Composition {
  config: Config;
  faults: Record<EntryKind, EntryFault[]>;
}

export interface Ingredients extends SecretSources {
  /** From the file and the environment. */
  base: Config;
  stored: StoredEntries;
  secrets: Secrets;
  feed: Feed;
  /** Gives a provider the models that its server has listed. */
  withModels(declared: Provider): Provider;
}

export function listNames(config: Config, kind: EntryKind): string[] {
  return kind === "combos" ? Object.keys(config.combos) : config.providers.map(({ id }) => id);
}

export function compose(ingredients: Ingredients): Composition {
  const { base, stored, secrets, feed, withModels } = ingredients;
  const faults: Composition["faults"] = { providers: [], combos: [] };

  function openEach<Stored extends StoredEntry, Opened>(
    kind: EntryKind,
    entries: Stored[],
    open: (entry: Stored) => Opened,
  ): Opened[] {
    const taken = listNames(base, kind);
    return entries.flatMap((entry) => {
      try {
        if (!taken.some((name) => sameName(name, entry.name))) return [open(entry)];
        throw new SetupError(
          "The config file or the environment has one of this name, which wins.",
        );
      } catch (error) {
        if (!(error instanceof SetupError)) throw error;
        faults[kind].push({ name: entry.name, problem: error.message });
        return [];
      }
    });
  }

  const added = openEach("providers", stored.providers, (provider) => {
    return openProvider(provider, ingredients, secrets);
  });
  const providers = [...base.providers, ...added].map((provider) =>
    withModels(applyFeed(provider, feed))
  );
  const combos = openEach("combos", stored.combos, ({ name, entry }): [string, Combo] => {
    return [name, parseTyped(ComboEntry, entry)];
  });
  return { config: addCombos({ ...base, providers }, new Map(combos), faults.combos), faults };
}

/** A combo goes on without a target that is gone, as long as it has another. */
function addCombos(config: Config, added: Map<string, Combo>, faults: EntryFault[]): Config {
  while (added.size > 0) {
    try {
      return withCombos(config, added);
    } catch (error) {
      if (!(error instanceof ConfigFault)) throw error;
      const suspects = [...added].filter(([name]) => error.isWithin(`combos.${name}`))
        .sort(([a], [b]) => a.length - b.length);
      // The file's combos were sound by themselves, so a fault there comes from a stored one.
      const [name, combo] = suspects.at(-1) ?? [...added].at(-1) ?? [];
      if (name === undefined || !combo) throw error;
      if (!faults.some((fault) => fault.name === name)) {
        faults.push({ name, problem: error.message });
      }
      const targets = combo.targets
        .filter((_, index) => !error.isWithin(pathTo(`combos.${name}.targets`, index)));
      if (targets.length === 0 || targets.length === combo.targets.length) added.delete(name);
      else added.set(name, { ...combo, targets });
    }
  }
  return config;
}

function withCombos(config: Config, added: Map<string, Combo>): Config {
  const copies = config.providers.map((provider) => ({ ...provider }));
  const combos = resolveCombos({ ...config.combos, ...Object.fromEntries(added) }, copies);
  // A model that a combo names and its server has not listed is taken on trust, but not by `auto`.
  const providers = config.providers.map((provider, index) => {
    const unlisted = copies[index]?.models.slice(provider.models.length) ?? [];
    return { ...provider, models: [...provider.models, ...outOfAuto(unlisted)] };
  });
  return { ...config, providers, combos: { ...combos, ...config.combos } };
}
