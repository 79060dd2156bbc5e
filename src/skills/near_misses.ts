// `metadata` is open to other programs' keys, so a slip in one of ours would pass unnoticed, and
// drop a budget. A key that is plainly meant as ours is refused.
import { editDistance } from "../config/mod.ts";
import { AgentError, memoize, type Metadata } from "../core/mod.ts";

/** What other interfaces call our keys, in the spelling of `simplify`. */
const OTHER_NAMES = new Map([
  ["budgetusd", "budget"],
  ["maxbudget", "budget"],
  ["maxbudgetusd", "budget"],
  ["maxcost", "budget"],
  ["maxoutputtokens", "max_tokens"],
  ["systemprompt", "system"],
  ["systeminstruction", "system"],
  ["stopsequences", "stop"],
  ["topk", "provider_options"],
]);

/** Everyday keys that lie a letter from ours, and the values with which they are someone else's. */
const EVERYDAY_KEYS = new Map<string, (value: unknown) => boolean>([
  ["mode", () => true],
  ["modal", () => true],
  ["tool", (value) => typeof value === "string"],
  ["skills", Array.isArray],
]);

const LONGEST_COMPARED = 40;

function simplify(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, "");
}

function sortLetters(word: string): string {
  return [...word].sort().join("");
}

/** A short key has too many ordinary words a letter away, so only swapped letters count there. */
function isSlip(typed: string, ours: string): boolean {
  const allowed = ours.length < 5 ? 0 : ours.length < 10 ? 1 : 2;
  if (Math.abs(typed.length - ours.length) > allowed) return false;
  const distance = editDistance(typed, ours);
  return distance <= allowed || (distance === 2 && sortLetters(typed) === sortLetters(ours));
}

/** The one of `known` that `key` is, or was meant to be. */
export function findIntendedKey(
  key: string,
  value: unknown,
  known: ReadonlySet<string>,
): string | undefined {
  if (known.has(key)) return key;
  if (key.length > LONGEST_COMPARED) return undefined;
  const match = matchers.getOrInsertComputed(known, createMatcher)(key);
  return match?.isEveryday?.(value) ? undefined : match?.intended;
}

interface Match {
  intended: string;
  isEveryday: ((value: unknown) => boolean) | undefined;
}

const matchers = new WeakMap<ReadonlySet<string>, (key: string) => Match | undefined>();

/** A client sends the same keys with every request, so each is compared only once. */
function createMatcher(known: ReadonlySet<string>): (key: string) => Match | undefined {
  const spellings = new Map([...known].map((ours) => [simplify(ours), ours]));
  return memoize((key) => {
    const typed = simplify(key);
    const renamed = OTHER_NAMES.get(typed);
    const intended = renamed && known.has(renamed)
      ? renamed
      : spellings.get(typed) ?? spellings.entries().find(([ours]) => isSlip(typed, ours))?.[1];
    return intended === undefined ? undefined : { intended, isEveryday: EVERYDAY_KEYS.get(typed) };
  });
}

/** @throws {AgentError} naming the key and its fix. */
export function refuseNearMisses(
  metadata: Metadata,
  known: ReadonlySet<string>,
  path: string,
): void {
  for (const key in metadata) {
    const intended = findIntendedKey(key, metadata[key], known);
    if (intended === undefined || intended === key) continue;
    throw new AgentError(
      "invalid-params",
      `Invalid params: ${path}.${key} would be ignored. Did you mean "${intended}"?`,
    );
  }
}
