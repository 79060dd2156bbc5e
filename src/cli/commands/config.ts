import { loadConfig } from "../../config/mod.ts";
import { readEnvironment, Secrets } from "../../core/mod.ts";
import type { Flags } from "../flags.ts";
import { table } from "../format.ts";
import { show } from "../terminal.ts";

export async function check(flags: Flags<"config check">, file = flags.config): Promise<void> {
  const config = loadConfig(file, readEnvironment(), new Secrets());
  const providers = config.providers
    .map(({ id, protocol, models }) => ({ id, protocol, models: models.length }));
  const combos = Object.entries(config.combos)
    .map(([name, { strategy, targets }]) => ({ name, strategy, targets: targets.length }));
  const asked = config.providers.filter(({ discovery }) => discovery).map(({ id }) => id);
  await show(flags, { providers, combos }, () => [
    "The config is valid.",
    table(["Provider", "Protocol", "Models"], providers.map(Object.values)) ||
    "It has no provider, and no provider's key is in the environment.",
    asked.length > 0 ? `At start-up, these are asked for their models: ${asked.join(", ")}.` : "",
    table(["Combo", "Strategy", "Targets"], combos.map(Object.values)),
  ]);
}
