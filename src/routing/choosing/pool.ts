import type { OrderingStrategy } from "../../../schemas/config/routing.ts";
import type { Model, Rates } from "../../providers/mod.ts";
import type { Target } from "../health/mod.ts";
import { BALANCED, type Profile } from "./profiles.ts";

export interface Member {
  readonly target: Target;
  readonly weight: number;
  /** The pool's count of picks when this member was last picked; 0 for never. */
  lastPick: number;
}

export function createMember(target: Target, weight = 1): Member {
  return { target, weight, lastPick: 0 };
}

export function isFree({ price }: Model): boolean {
  return price !== null && costsNothing(price) && (price.tiers?.every(costsNothing) ?? true);
}

function costsNothing({ input, output, cacheRead, cacheWrite }: Rates): boolean {
  return input === 0 && output === 0 && !cacheRead && !cacheWrite;
}

/** A combo or `auto` variant that is a target of another combo. */
export interface NestedPool {
  readonly pool: Pool;
  readonly weight: number;
  lastPick: number;
}

/** One of a pool's targets, as its config lists them. */
export type Entry = Member | NestedPool;

/** An entry with the target that it would call now. */
export interface Candidate extends Member {
  /** Of a nested pool: the entry, and that pool's own pick. */
  readonly nested?: { entry: NestedPool; pick: Candidate };
}

/** How a `fusion` or `pipeline` combo runs. Each stage is routed as a request of its own. */
export type Recipe =
  | { kind: "fusion"; panel: Pool[]; judge: Pool; minPanel: number; stragglerGraceMs: number }
  | { kind: "pipeline"; steps: { pool: Pool; prompt: string | undefined }[] };

export interface PoolOptions {
  name: string;
  /** A `gateway` pool stands for a name that only a gateway behind us can know. */
  kind: "combo" | "auto" | "model" | "gateway";
  entries: readonly Entry[];
  /** Called only when no member is ready and affordable. */
  reserves?: readonly Member[];
  strategy?: OrderingStrategy;
  recipe?: Recipe;
  profile?: Profile;
  hedgeAfterMs?: number | undefined;
}

/** The targets that one name stands for, and what its strategy remembers between requests. */
export class Pool {
  readonly name: string;
  readonly kind: PoolOptions["kind"];
  readonly entries: readonly Entry[];
  /** Every target, those of nested pools included, once. */
  readonly members: readonly Member[];
  readonly reserves: readonly Member[];
  /** Of the members' context windows; `Infinity` when none is known. */
  readonly smallestWindow: number;
  readonly strategy: OrderingStrategy;
  readonly recipe: Recipe | undefined;
  /** Whether it, or a pool inside it, has a recipe. */
  readonly composite: boolean;
  readonly profile: Profile;
  readonly hedgeAfterMs: number | undefined;
  lastGood: Target | undefined;
  /** The count of picks when `strict-random` last shuffled. */
  roundStart = 0;
  #picks = 0;
  #explorationDue = 0;

  constructor(options: PoolOptions) {
    const nested = options.entries.flatMap((entry) => "pool" in entry ? entry.pool : []);
    this.name = options.name;
    this.kind = options.kind;
    this.entries = options.entries;
    this.members = distinct(
      this.entries.flatMap((entry) => "pool" in entry ? entry.pool.members : entry),
    );
    this.reserves = options.reserves ?? distinct(nested.flatMap(({ reserves }) => reserves));
    this.smallestWindow = this.members.reduce(
      (least, { target }) => Math.min(least, target.model.contextWindow ?? least),
      Infinity,
    );
    this.strategy = options.strategy ?? "priority";
    this.recipe = options.recipe;
    this.composite = this.recipe !== undefined || nested.some(({ composite }) => composite);
    this.profile = options.profile ?? BALANCED;
    this.hedgeAfterMs = options.hedgeAfterMs;
  }

  /** The setting of the innermost pool round this pick that has one. */
  findHedgeMs({ nested }: Candidate): number | undefined {
    return nested?.entry.pool.findHedgeMs(nested.pick) ?? this.hedgeAfterMs;
  }

  picked(candidate: Candidate): void {
    this.pickedEntry(candidate.nested?.entry ?? candidate);
    candidate.nested?.entry.pool.picked(candidate.nested.pick);
  }

  pickedEntry(entry: Entry): void {
    entry.lastPick = ++this.#picks;
  }

  answered({ target, nested }: Candidate): void {
    this.lastGood = target;
    nested?.entry.pool.answered(nested.pick);
  }

  startRound(): void {
    this.roundStart = this.#picks;
  }

  /** True for `share` of the calls, evenly spaced. */
  explores(share: number): boolean {
    this.#explorationDue += share;
    if (this.#explorationDue < 1) return false;
    this.#explorationDue--;
    return true;
  }
}

/** The first member for each target. */
export function distinct(members: readonly Member[]): Member[] {
  const seen = new Set<Target>();
  return members.filter(({ target }) => !seen.has(target) && seen.add(target));
}
