import { once } from "../../core/mod.ts";
import type { Compatibility, Protocol } from "../types.ts";
import { LONG_TAIL } from "./long_tail.ts";
import { ALIASES, LOCAL_SERVERS, type Preset, PRESETS } from "./presets.ts";
import { SNAPSHOT } from "./snapshot.ts";
import type { LongTailRow } from "./snapshot_format.ts";

/** A provider that the server knows without being told. */
export interface CatalogProvider extends Pick<Preset, "paths" | "findProtocol"> {
  id: string;
  name: string;
  /** The snapshot has the models of the first two kinds. The others are asked for theirs. */
  kind: "built-in" | "cloud" | "local" | "long-tail";
  protocol: Protocol;
  /** May hold `${VARIABLE}`, where the address names a customer or a region. */
  baseUrl: string;
  /** The first that is set holds the key. */
  keyVariables: string[];
  /** Whether setting one of them is enough to switch it on. */
  foundByKey: boolean;
  freeTier: boolean;
  noAuth: boolean;
  compatibility: Compatibility;
}

const PLAIN = { foundByKey: false, freeTier: false, noAuth: false, compatibility: {} };

function describePreset([id, preset]: [string, Preset]): CatalogProvider {
  const { keyVariable, otherKeyVariable, sharedKey, cloud, paths, findProtocol } = preset;
  const address = cloud ?? SNAPSHOT[id];
  if (!address) throw new Error(`The snapshot lacks ${id}. Run \`deno task catalog\`.`);
  return {
    id,
    name: address.name,
    kind: cloud ? "cloud" : "built-in",
    protocol: address.protocol,
    baseUrl: address.baseUrl,
    keyVariables: [keyVariable ?? [], otherKeyVariable ?? []].flat(),
    foundByKey: !sharedKey && !cloud,
    freeTier: preset.freeTier ?? false,
    noAuth: false,
    compatibility: preset.compatibility ?? {},
    paths,
    findProtocol,
  };
}

/** Every provider but the long tail: all that the environment alone can switch on are here. */
export const mainProviders: () => readonly CatalogProvider[] = once(() => [
  ...Object.entries(PRESETS).map(describePreset),
  ...LOCAL_SERVERS.map((server): CatalogProvider => (
    { ...PLAIN, ...server, kind: "local", protocol: "openai", freeTier: true, noAuth: true }
  )),
]);

const longTail = once((): CatalogProvider[] => {
  const rows: LongTailRow[] = JSON.parse(LONG_TAIL);
  return rows.map(([id, name, baseUrl, keyVariable, protocol = "openai"]) => (
    { ...PLAIN, id, name, kind: "long-tail", protocol, baseUrl, keyVariables: [keyVariable] }
  ));
});

export function catalogProviders(): CatalogProvider[] {
  return [...mainProviders(), ...longTail()];
}

export function listAliases(providerId: string): readonly string[] {
  return ALIASES[providerId] ?? [];
}

/** Finds a provider by its id or another name for it, in any letter case. */
export function findCatalogProvider(name: string): CatalogProvider | undefined {
  const wanted = name.toLowerCase();
  const matches = ({ id }: CatalogProvider): boolean =>
    id === wanted || listAliases(id).includes(wanted);
  return mainProviders().find(matches) ?? longTail().find(matches);
}
