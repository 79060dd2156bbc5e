import type { Combo } from "../../../schemas/config/routing.ts";
import { AgentError } from "../../core/mod.ts";
import type { Host, Target } from "../health/mod.ts";
import type { Destination } from "../types.ts";
import { buildCombo } from "./combo.ts";
import { createMember, isFree, Pool } from "./pool.ts";
import { type Profile, PROFILES, useForRole } from "./profiles.ts";

export const NO_PROVIDERS = "No provider is configured. Set a provider's key, such as " +
  "OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, or list `providers` in omniroute.yaml.";

const NAMES_SUGGESTED = 8;

/** Finds a value by its name as written, or else in any letter case. */
class Names<Value> {
  readonly #exact = new Map<string, Value>();
  readonly #folded = new Map<string, Value>();

  set(name: string, value: Value): void {
    this.#exact.set(name, value);
    this.#folded.set(name.toLowerCase(), value);
  }

  get(name: string): Value | undefined {
    return this.#exact.get(name) ?? this.#folded.get(name.toLowerCase());
  }
}

/** Turns names into pools of targets. Built once for each config. */
export class Directory {
  readonly hosts: readonly Host[];
  /** Every listed model. */
  readonly targets: readonly Target[];
  /** The config's combos, then the `auto` variants. */
  readonly groups: readonly Pool[];
  readonly #hosts = new Names<Host>();
  readonly #groups = new Names<Pool>();
  readonly #models = new Names<Pool>();

  constructor(hosts: Iterable<Host>, combos: Readonly<Record<string, Combo>>) {
    this.hosts = [...hosts];
    this.targets = this.hosts.flatMap((host) => [...host.targets.values()]);
    for (const host of this.hosts) this.#hosts.set(host.provider.id, host);
    // `provider/model` is set last, and so wins over a bare id that is spelled the same.
    const byName = this.targets.map((target) => [target.name, [target]] as const);
    for (
      const [name, targets] of [...Map.groupBy(this.targets, ({ model }) => model.id), ...byName]
    ) {
      this.#models.set(name, createPool(name, "model", targets));
    }
    const built = new Map<string, Pool>();
    for (const [name, profile] of Object.entries(PROFILES)) {
      if (!Object.hasOwn(combos, name)) built.set(name, this.#auto(name, profile));
    }
    const variants = [...built.values()];
    // The config has spelled each name as it is listed, and has refused cycles.
    const findGroup = (name: string): Pool | undefined => {
      const combo = Object.hasOwn(combos, name) ? combos[name] : undefined;
      return combo
        ? built.getOrInsertComputed(name, () => buildCombo(name, combo, find))
        : built.get(name);
    };
    const find = (name: string): Pool | undefined =>
      this.#models.get(name) ?? findGroup(name) ?? this.#model(name);
    this.groups = [...Object.keys(combos).flatMap((name) => findGroup(name) ?? []), ...variants];
    for (const pool of this.groups) {
      this.#groups.set(pool.name, pool);
      for (const { target } of pool.members) target.madeUp = false;
    }
  }

  host(id: string): Host | undefined {
    return this.#hosts.get(id);
  }

  /** The combo or `auto` variant of that name. */
  group(name: string): Pool | undefined {
    return this.#groups.get(name);
  }

  /** Refuses a name that nothing here, and no gateway, could know. */
  resolve({ model = "auto", combo, role }: Destination): Pool {
    if (combo !== undefined) {
      return this.group(combo) ?? this.#passOn(combo) ?? this.#refuseCombo(combo);
    }
    const pool = this.group(model) ?? this.#model(model) ?? this.#refuseModel(model);
    const coding = pool.name === "auto" && pool.kind === "auto" && useForRole(role) === "coding";
    return coding && this.group("auto/coding") || pool;
  }

  #model(name: string): Pool | undefined {
    const listed = this.#models.get(name);
    if (listed) return listed;
    const [prefix = "", ...rest] = name.split("/");
    const host = rest.length > 0 ? this.host(prefix) : undefined;
    const modelId = rest.join("/");
    const target = modelId === "" ? undefined : host?.target(modelId);
    return target ? createPool(name, "gateway", [target]) : this.#passOn(name);
  }

  #passOn(name: string): Pool | undefined {
    const targets = this.hosts.filter(({ provider }) => provider.gateway)
      .flatMap((host) => host.target(name) ?? []);
    return targets.length === 0 ? undefined : createPool(name, "gateway", targets);
  }

  /** A gateway that lists no models takes part as its own variant of the same name. */
  #auto(name: string, profile: Profile): Pool {
    const offered = this.hosts
      .flatMap((host) =>
        host.targets.size > 0 ? [...host.targets.values()] : host.target(name) ?? []
      )
      .filter(({ model }) => model.uses.length > 0 && (!profile.freeOnly || isFree(model)))
      .map((target) => createMember(target));
    const { members = [], reserves = [] } = Object.groupBy(
      offered,
      ({ target: { model } }) =>
        model.uses.some((use) => profile.admits.includes(use)) ? "members" : "reserves",
    );
    return new Pool({ name, kind: "auto", entries: members, reserves, strategy: "auto", profile });
  }

  #refuseCombo(name: string): never {
    const known = this.groups.filter(({ kind }) => kind === "combo").map((pool) => pool.name);
    const hint = known.length > 0 ? `The combos are ${some(known)}.` : "None is configured.";
    throw invalid("combo", name, hint);
  }

  #refuseModel(name: string): never {
    if (this.hosts.length === 0) throw invalid("model", name, NO_PROVIDERS);
    const words = name.toLowerCase().split("/").filter((word) => word !== "");
    const known = [...this.groups, ...this.targets].map((other) => other.name);
    const similar = [
      known.filter((other) => other.toLowerCase().includes(words.at(-1) ?? "")),
      known.filter((other) => other.toLowerCase().startsWith(`${words[0]}/`)),
    ].find((names) => names.length > 0);
    const hint = 'Use "auto", a combo, or a model listed in the config or the catalog.';
    throw invalid("model", name, similar ? `${hint} Similar: ${some(similar)}.` : hint);
  }
}

function createPool(name: string, kind: Pool["kind"], targets: readonly Target[]): Pool {
  return new Pool({ name, kind, entries: targets.map((target) => createMember(target)) });
}

function some(names: readonly string[]): string {
  const rest = names.length - NAMES_SUGGESTED;
  return names.slice(0, NAMES_SUGGESTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function invalid(field: "model" | "combo", name: string, hint: string): AgentError {
  const message = `Invalid params: metadata.${field}: unknown ${field} ${JSON.stringify(name)}.`;
  return new AgentError("invalid-params", `${message} ${hint}`, { data: { field } });
}
