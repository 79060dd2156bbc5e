import { SetupError } from "../core/mod.ts";

export class ConfigFault extends SetupError {
  readonly #path: string;

  constructor(path: string, problem: string) {
    super(`${path || "config"}: ${problem}`);
    this.#path = path;
  }

  /** Whether the fault is at `parent`, or anywhere below it. */
  isWithin(parent: string): boolean {
    return this.#path === parent || [".", "["].some((next) => this.#path.startsWith(parent + next));
  }
}

/** A fault at `path` in the config. `problem` never quotes a value that could be a secret. */
export function fault(path: string, problem: string): ConfigFault {
  return new ConfigFault(path, problem);
}

export function pathTo(parent: string, step: PropertyKey): string {
  if (typeof step === "number") return `${parent}[${step}]`;
  return parent === "" ? String(step) : `${parent}.${String(step)}`;
}

export function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(swap, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

const MOST_LISTED = 20;
const LONGEST_COMPARED = 200;

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** A question that names the nearest of `known`, or "" when none is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  if (typed.length > LONGEST_COMPARED) return "";
  const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
  const [nearest] = known
    .map((name) => ({ name, distance: editDistance(plain(typed), plain(name)) }))
    .sort((a, b) => a.distance - b.distance);
  const near = nearest && nearest.distance <= Math.max(2, typed.length / 3);
  return near ? `Did you mean "${nearest.name}"?` : "";
}

/** The likely fix for a name that is not among `known`. */
export function suggest(typed: string, known: readonly string[]): string {
  const names = [...new Set(known)];
  const listed = names.slice(0, MOST_LISTED).join(", ") + (names.length > MOST_LISTED ? ", …" : "");
  return didYouMean(typed, known) || `Known: ${listed || "none"}.`;
}
