import type { Combo } from "../../schemas/config/routing.ts";
import type { Provider } from "../providers/mod.ts";
import { fault } from "./fault.ts";
import { findModel } from "./models.ts";

const MOST_DEPTH = 10;
/** Counting a combo again each time it is listed, as the router's choice does. */
const MOST_TARGETS = 10_000;

/** Refuses a field that the combo's strategy would ignore. */
export function checkFields(name: string, combo: Combo): void {
  const { strategy, targets } = combo;
  const stray = (["judge", "minPanel", "stragglerGraceMs"] as const)
    .find((field) => strategy !== "fusion" && combo[field] !== undefined);
  if (stray) throw fault(`combos.${name}.${stray}`, "needs `strategy: fusion`.");
  if (strategy !== "pipeline" && targets.some((item) => typeof item !== "string" && item.prompt)) {
    throw fault(`combos.${name}.targets`, "a `prompt` needs `strategy: pipeline`.");
  }
  if (strategy === "pipeline" && combo.hedgeAfterMs !== undefined) {
    throw fault(`combos.${name}.hedgeAfterMs`, "set it on a combo that is one of the steps.");
  }
}

/** Refuses combos that hold themselves, or that nest too deeply or widely. */
export function checkNesting(combos: Record<string, Combo>, providers: readonly Provider[]): void {
  const models = providers.flatMap((provider) => provider.models);

  function countTargets(name: string, path: readonly string[]): number {
    const combo = Object.hasOwn(combos, name) ? combos[name] : undefined;
    if (!combo || path.length > 0 && findModel(models, name)) return 1;
    const here = `combos.${path[0] ?? name}`;
    if (path.includes(name)) throw fault(here, `has a cycle: ${[...path, name].join(" → ")}.`);
    if (path.length === MOST_DEPTH) throw fault(here, `nests over ${MOST_DEPTH} combos deep.`);
    let count = 0;
    for (const item of [...combo.targets, ...combo.judge ? [combo.judge] : []]) {
      count += countTargets(typeof item === "string" ? item : item.target, [...path, name]);
      if (count > MOST_TARGETS) throw fault(here, `comes to over ${MOST_TARGETS} targets.`);
    }
    return count;
  }
  for (const name of Object.keys(combos)) countTargets(name, []);
}
