import { AUTO_VARIANTS, type Combo } from "../../schemas/config/routing.ts";
import { findCatalogProvider, type Provider, unlistedModel } from "../providers/mod.ts";
import { didYouMean, fault, pathTo, sameName, suggest } from "./fault.ts";
import { checkFields, checkNesting } from "./combo_checks.ts";
import { findModel } from "./models.ts";

/**
 * Checks every combo's targets and spells each as its provider does. A model of a server that
 * declares none is taken on trust, and added to that provider in `providers`.
 */
export function resolveCombos(
  combos: Record<string, Combo>,
  providers: Provider[],
): Record<string, Combo> {
  const resolve = (name: string, path: string, within: string): string => {
    // A combo may bear the name of a model that only its server knows, and list that model.
    const groups = [...Object.keys(combos), ...AUTO_VARIANTS].filter((group) =>
      group !== within || !providers.some(({ discovery, gateway }) => discovery || gateway)
    );
    // A model that a provider lists wins over a combo of the same name, which may stand for it.
    const group = findModel(providers.flatMap(({ models }) => models), name)
      ? undefined
      : groups.find((group) => sameName(group, name));
    const target = qualifiedTarget(name, providers) ?? group ?? bareTarget(name, providers);
    if (target) return target;
    const advice = didYouMean(name, groups) || adviceFor(name, providers);
    throw fault(path, `no configured provider has "${name}". ${advice}`);
  };
  const resolved = Object.fromEntries(
    Object.entries(combos).map(([name, combo]) => {
      const targets = combo.targets.map((item, index) => {
        const path = pathTo(`combos.${name}.targets`, index);
        if (typeof item === "string") return resolve(item, path, name);
        return { ...item, target: resolve(item.target, path, name) };
      });
      checkFields(name, combo);
      if (combo.judge === undefined) return [name, { ...combo, targets }];
      return [name, {
        ...combo,
        targets,
        judge: resolve(combo.judge, `combos.${name}.judge`, name),
      }];
    }),
  );
  checkNesting(resolved, providers);
  return resolved;
}

function split(name: string): [provider: string, model: string] {
  const [provider = "", ...rest] = name.split("/");
  return [provider.trim(), rest.join("/").trim()];
}

function qualifiedTarget(name: string, providers: Provider[]): string | undefined {
  const [providerId, modelId] = split(name);
  const provider = providers.find(({ id }) => sameName(id, providerId));
  if (!provider || modelId === "") return undefined;
  const model = findModel(provider.models, modelId);
  if (model) return `${provider.id}/${model.id}`;
  if (provider.discovery) {
    provider.models = [...provider.models, unlistedModel(modelId, provider.discovery.price)];
  } else if (!provider.gateway) return undefined;
  return `${provider.id}/${modelId}`;
}

function bareTarget(name: string, providers: Provider[]): string | undefined {
  const model = findModel(providers.flatMap(({ models }) => models), name);
  if (model || name.includes("/")) return model?.id;
  const [only, ...others] = providers.filter(({ discovery, gateway }) => discovery || gateway);
  if (!only || others.length > 0) return undefined;
  return qualifiedTarget(`${only.id}/${name}`, providers);
}

function adviceFor(name: string, providers: Provider[]): string {
  const [providerId, modelId] = split(name);
  const provider = providers.find(({ id }) => sameName(id, providerId));
  const listTargets = ({ id, models }: Provider): string[] => models.map((m) => `${id}/${m.id}`);
  if (provider) {
    return `${
      suggest(name, listTargets(provider))
    } Or add it under providers.${provider.id}.models.`;
  }
  const preset = findCatalogProvider(providerId);
  if (preset) {
    const [variable] = preset.keyVariables;
    const key = variable ? ` and set ${variable}` : "";
    return `Add "${providerId}" under providers${key}.`;
  }
  if (modelId === "") return suggest(name, providers.flatMap((p) => p.models.map(({ id }) => id)));
  return `There is no provider "${providerId}". ${suggest(providerId, providers.map((p) => p.id))}`;
}
