import type { Failure, Model } from "../../providers/mod.ts";
import type { Target } from "../health/mod.ts";

/** A target is asked again in a changed form at most this often. */
const MOST_REPAIRS = 3;

interface Repair {
  learned: Partial<Model>;
  model: Model;
  /** How many of the errors that taught it were this request's. */
  count: number;
}

/** What errors, one request's and those of earlier ones like it, have taught of its models. */
export class Repairs {
  readonly #describeKind: () => string;
  readonly #now: number;
  #byTarget: Map<Target, Repair> | undefined;

  /** `describeKind` names the requests that a lesson applies to. */
  constructor(describeKind: () => string, now: number) {
    this.#describeKind = describeKind;
    this.#now = now;
  }

  /** The target's model, as it must be asked. */
  findModel(target: Target): Model {
    const repaired = this.#byTarget?.get(target)?.model;
    if (repaired || target.lessons.isEmpty) return repaired ?? target.model;
    const learned = target.lessons.find(this.#describeKind(), this.#now);
    return learned ? this.#apply(target, learned, 0) : target.model;
  }

  /** Tells whether the failure showed a new way to ask. */
  learn(target: Target, { learned }: Failure): boolean {
    if (!learned) return false;
    const { model = target.model, learned: before, count = 0 } = this.#byTarget?.get(target) ?? {};
    const isKnown = JSON.stringify({ ...model, ...learned }) === JSON.stringify(model);
    if (isKnown || count === MOST_REPAIRS) return false;
    this.#apply(target, { ...before, ...learned }, count + 1);
    return true;
  }

  /** The target has answered, so later requests may start from what this one learned. */
  confirm(target: Target): void {
    const repair = this.#byTarget?.get(target);
    if (repair?.count) target.lessons.add(this.#describeKind(), repair.learned, this.#now);
  }

  #apply(target: Target, learned: Partial<Model>, count: number): Model {
    const model = { ...target.model, ...learned };
    (this.#byTarget ??= new Map()).set(target, { learned, model, count });
    return model;
  }
}
