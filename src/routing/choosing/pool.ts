import type { StrategyName } from "../../../schemas/config/routing.ts";
import type { Model, Rates } from "../../providers/mod.ts";
import type { Target } from "../health/mod.ts";
import { BALANCED, type Profile } from "./profiles.ts";

const MAX_CONVERSATIONS = 10_000;

export interface Member {
  readonly target: Target;
  readonly weight: number;
  /** The pool's count of picks when this member was last picked; 0 for never. */
  lastPick: number;
}

export function memberOf(target: Target, weight = 1): Member {
  return { target, weight, lastPick: 0 };
}

export function isFree({ price }: Model): boolean {
  return price !== null && costsNothing(price) && (price.tiers?.every(costsNothing) ?? true);
}

function costsNothing({ input, output, cacheRead, cacheWrite }: Rates): boolean {
  return input === 0 && output === 0 && !cacheRead && !cacheWrite;
}

export interface PoolOptions {
  name: string;
  /** A `gateway` pool stands for a name that only a gateway behind us can know. */
  kind: "combo" | "auto" | "model" | "gateway";
  members: readonly Member[];
  /** Called only when no member is ready and affordable. */
  reserves?: readonly Member[];
  strategy?: StrategyName;
  profile?: Profile;
  hedgeAfterMs?: number | undefined;
}

/** The targets that one name stands for, and what its strategy remembers between requests. */
export class Pool {
  readonly name: string;
  readonly kind: PoolOptions["kind"];
  readonly members: readonly Member[];
  readonly reserves: readonly Member[];
  /** Of the members' context windows; `Infinity` when none is known. */
  readonly smallestWindow: number;
  readonly strategy: StrategyName;
  readonly profile: Profile;
  readonly hedgeAfterMs: number | undefined;
  lastGood: Member | undefined;
  #picks = 0;
  #explorationDue = 0;
  /** Least recently answered first. */
  #conversations: Map<number, Member> | undefined;

  constructor(options: PoolOptions) {
    this.name = options.name;
    this.kind = options.kind;
    this.members = options.members;
    this.reserves = options.reserves ?? [];
    this.smallestWindow = this.members
      .reduce(
        (least, { target }) => Math.min(least, target.model.contextWindow ?? least),
        Infinity,
      );
    this.strategy = options.strategy ?? "priority";
    this.profile = options.profile ?? BALANCED;
    this.hedgeAfterMs = options.hedgeAfterMs;
  }

  picked(member: Member): void {
    member.lastPick = ++this.#picks;
  }

  /** True for `share` of the calls, evenly spaced. */
  explores(share: number): boolean {
    this.#explorationDue += share;
    if (this.#explorationDue < 1) return false;
    this.#explorationDue--;
    return true;
  }

  homeOf(conversation: number): Member | undefined {
    return this.#conversations?.get(conversation);
  }

  settle(conversation: number, member: Member): void {
    const homes = this.#conversations ??= new Map<number, Member>();
    homes.delete(conversation);
    homes.set(conversation, member);
    if (homes.size <= MAX_CONVERSATIONS) return;
    const [oldest = conversation] = homes.keys();
    homes.delete(oldest);
  }
}
