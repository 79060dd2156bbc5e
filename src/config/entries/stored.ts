// The entries that came through the API are one document, so that a compare-and-set on its
// revision keeps them consistent with one another across nodes.
import { z } from "zod";
import type { ProviderEntry } from "../../../schemas/config/providers.ts";
import type { Combo } from "../../../schemas/config/routing.ts";
import { AgentError } from "../../core/mod.ts";
import { type Database, sql } from "../../store/mod.ts";

const MOST_ENTRIES = 1_000;
const LONGEST_DOCUMENT = 4_000_000;

// An entry is checked when it is used, so that one which no longer fits harms no other.
const StoredCombo = z.object({ name: z.string(), entry: z.custom<Combo>() });

const StoredProvider = z.object({
  name: z.string(),
  /** With a placeholder for each secret. */
  entry: z.custom<ProviderEntry>(),
  /** Where its secrets were meant to go. */
  address: z.string(),
  /** Encrypted. */
  secrets: z.string().optional(),
});
export type StoredProvider = z.output<typeof StoredProvider>;

const Body = z.object({ providers: z.array(StoredProvider), combos: z.array(StoredCombo) });

export type StoredEntries = z.output<typeof Body> & { revision: number };
export type EntryKind = "providers" | "combos";
export type StoredEntry<Kind extends EntryKind = EntryKind> = StoredEntries[Kind][number];

export const NO_ENTRIES: StoredEntries = { revision: 0, providers: [], combos: [] };

const Row = z.object({ revision: z.number(), body: z.string() });

/** Nothing when the store has no revision after `known`. */
export async function readNewerEntries(
  db: Database,
  known: number,
): Promise<StoredEntries | undefined> {
  const select = "SELECT revision, body FROM config_entries WHERE revision > ?";
  const [row] = await db.read(Row, select, known);
  return row && { revision: row.revision, ...Body.parse(JSON.parse(row.body)) };
}

/** Resolves with false when another change has been stored since `revision`. */
export function writeEntries(db: Database, { revision, ...body }: StoredEntries): Promise<boolean> {
  const text = JSON.stringify(body);
  if (body.providers.length + body.combos.length > MOST_ENTRIES || text.length > LONGEST_DOCUMENT) {
    throw new AgentError(
      "too-large",
      `At most ${MOST_ENTRIES} providers and combos, of ${LONGEST_DOCUMENT / 1e6} MB in all, ` +
        "can be stored.",
    );
  }
  const update = "UPDATE config_entries SET revision = revision + 1, body = ? WHERE revision = ?";
  return db.write([sql(update, text, revision)]);
}
