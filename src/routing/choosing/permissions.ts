import type { Host, Target } from "../health/mod.ts";
import type { Directory } from "./directory.ts";
import { isFree, type Member, memberOf, type Pool } from "./pool.ts";

/** What a key's `allowedTargets` come to under one config. */
export class Permissions {
  readonly #directory: Directory;
  readonly #hosts = new Set<Host>();
  readonly #groups = new Set<Pool>();
  readonly #names = new Set<string>();
  readonly #modelIds = new Set<string>();
  readonly #members = new WeakMap<Pool, readonly Member[]>();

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
   * The members of `pool` that the key may use: those it is allowed by name; failing that, all of
   * a combo that it is allowed; failing that, for `auto`, whatever else it is allowed.
   */
  membersOf(pool: Pool): readonly Member[] {
    let members = this.#members.get(pool);
    if (members === undefined) this.#members.set(pool, members = this.#narrow(pool));
    return members;
  }

  /** The reserves of `pool` that the key may use, beyond what `membersOf` gives it. */
  reservesOf(pool: Pool): readonly Member[] {
    const members = this.membersOf(pool);
    if (members === pool.members) return pool.reserves;
    return pool.reserves.filter(({ target }) =>
      this.#allows(target) && !members.some((member) => member.target === target)
    );
  }

  /** Every target that the key can reach, by name or through a combo. */
  reachable(): Set<Target> {
    const named = this.#directory.targets.filter((target) => this.#allows(target));
    const grouped = this.#directory.groups
      .flatMap((pool) => [...this.membersOf(pool), ...this.reservesOf(pool)]);
    return new Set([...named, ...grouped.map(({ target }) => target)]);
  }

  #narrow(pool: Pool): readonly Member[] {
    const named = pool.members.filter(({ target }) => this.#allows(target));
    if (named.length > 0) return named;
    if (this.#groups.has(pool)) return pool.members;
    if (pool.kind !== "auto") return [];
    return this.#directory.targets
      .filter((target) => this.#allows(target) && (!pool.profile.freeOnly || isFree(target.model)))
      .map((target) => memberOf(target));
  }

  #allows({ host, name, model }: Target): boolean {
    return this.#hosts.has(host) || this.#names.has(name.toLowerCase()) ||
      this.#modelIds.has(model.id.toLowerCase());
  }
}
