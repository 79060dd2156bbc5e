import type { Combo } from "../../../schemas/config/routing.ts";
import { createMember, type Entry, Pool } from "./pool.ts";

const MIN_PANEL = 2;
const STRAGGLER_GRACE_MS = 8_000;

/** A combo's pool. `find` gives the pool of each name that it lists. */
export function buildCombo(
  name: string,
  combo: Combo,
  find: (name: string) => Pool | undefined,
): Pool {
  const { strategy, hedgeAfterMs, minPanel = MIN_PANEL } = combo;
  const listed = combo.targets.flatMap((item) => {
    const { target, weight = 1, prompt } = typeof item === "string"
      ? { target: item, prompt: undefined }
      : item;
    const pool = find(target);
    return pool ? { pool, weight, prompt } : [];
  });
  const kind = "combo";
  if (strategy === "pipeline") {
    const recipe = { kind: strategy, steps: listed };
    return new Pool({ name, kind, entries: toEntries(listed), recipe });
  }
  if (strategy !== "fusion") {
    return new Pool({ name, kind, entries: toEntries(listed), strategy, hedgeAfterMs });
  }
  // When the judge fails, the panel's members stand in for it.
  const named = combo.judge === undefined ? undefined : find(combo.judge);
  const judges = named ? [{ pool: named, weight: 1 }, ...listed] : listed;
  const judge = new Pool({ name, kind, entries: toEntries(judges), hedgeAfterMs });
  const { stragglerGraceMs = STRAGGLER_GRACE_MS } = combo;
  const panel = listed.map(({ pool }) => pool);
  const recipe = { kind: strategy, panel, judge, minPanel, stragglerGraceMs };
  return new Pool({ name, kind, entries: toEntries([...listed, ...judges]), recipe });
}

/** A model's name gives a member for each provider of it. What is listed twice counts once. */
function toEntries(listed: readonly { pool: Pool; weight: number }[]): Entry[] {
  const entries = new Map<object, Entry>();
  for (const { pool, weight } of listed) {
    if (pool.kind === "combo" || pool.kind === "auto") {
      entries.getOrInsert(pool, { pool, weight, lastPick: 0 });
    } else {
      for (const { target } of pool.members) {
        entries.getOrInsert(target, createMember(target, weight));
      }
    }
  }
  return [...entries.values()];
}
