import type { Host, Target } from "../health/mod.ts";
import type { Directory } from "./directory.ts";
import { createMember, type Entry, isFree, type Member, type Pool } from "./pool.ts";

/** The part of a pool that one caller may use. */
export interface Scope {
  readonly entries: readonly Entry[];
  readonly members: readonly Member[];
  readonly reserves: readonly Member[];
  allows(target: Target): boolean;
}

const allowsAll = (): boolean => true;

export function openScope({ entries, members, reserves }: Pool): Scope {
  return { entries, members, reserves, allows: allowsAll };
}

/** The scope of a pool inside another. */
export function narrowScope({ entries, members, reserves }: Pool, { allows }: Scope): Scope {
  const isAllowed = ({ target }: Member): boolean => allows(target);
  return {
    entries,
    members: members.filter(isAllowed),
    reserves: reserves.filter(isAllowed),
    allows,
  };
}

/** What a key's `allowedTargets` come to under one config. */
export class Permissions {
  readonly #directory: Directory;
  readonly #hosts = new Set<Host>();
  readonly #groups = new Set<Pool>();
  readonly #names = new Set<string>();
  readonly #modelIds = new Set<string>();
  readonly #scopes = new WeakMap<Pool, Scope>();

  /** Each entry has one meaning, so that none grants more than it seems to. */
  constructor(allowedTargets: readonly string[], directory: Directory) {
    this.#directory = directory;
    for (const entry of allowedTargets.map((written) => written.trim())) {
      const [prefix = "", ...rest] = entry.split("/");
      const group = directory.group(entry);
      const host = directory.host(prefix);
      if (host && ["", "*"].includes(rest.join("/"))) this.#hosts.add(host);
      else if (group) this.#groups.add(group);
      else (host ? this.#names : this.#modelIds).add(entry.toLowerCase());
    }
  }

  /**
   * What the key may use of `pool`: the members it is allowed by name; failing that, all of
   * a combo that it is allowed; failing that, for `auto`, whatever else it is allowed.
   */
  findScope(pool: Pool): Scope {
    return this.#scopes.getOrInsertComputed(pool, () => {
      const members = this.#narrow(pool);
      if (members === pool.members) return openScope(pool);
      const targets = new Set(members.map(({ target }) => target));
      const reserves = pool.reserves
        .filter(({ target }) => this.#allows(target) && !targets.has(target));
      const entries = pool.kind === "auto" ? members : pool.entries;
      return { entries, members, reserves, allows: (target) => targets.has(target) };
    });
  }

  /** Every target that the key can reach, by name or through a combo. */
  reachable(): Set<Target> {
    const named = this.#directory.targets.filter((target) => this.#allows(target));
    const grouped = this.#directory.groups
      .map((pool) => this.findScope(pool))
      .flatMap(({ members, reserves }) => [...members, ...reserves]);
    return new Set([...named, ...grouped.map(({ target }) => target)]);
  }

  #narrow(pool: Pool): readonly Member[] {
    const named = pool.members.filter(({ target }) => this.#allows(target));
    if (named.length > 0) return named;
    if (this.#groups.has(pool)) return pool.members;
    if (pool.kind !== "auto") return [];
    return this.#directory.targets
      .filter((target) => this.#allows(target) && (!pool.profile.freeOnly || isFree(target.model)))
      .map((target) => createMember(target));
  }

  #allows({ host, name, model }: Target): boolean {
    return this.#hosts.has(host) || this.#names.has(name.toLowerCase()) ||
      this.#modelIds.has(model.id.toLowerCase());
  }
}
