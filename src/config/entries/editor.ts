import { isDeepStrictEqual } from "node:util";
import { ProviderEntry } from "../../../schemas/config/providers.ts";
import { ComboEntry, type EntryFault, type Origin } from "../../../schemas/routes/entries.ts";
import {
  AgentError,
  type Caller,
  type Environment,
  type Log,
  logChange,
  SetupError,
} from "../../core/mod.ts";
import { sameName } from "../fault.ts";
import type { ConfigKeeper } from "../keeper.ts";
import { parseTyped } from "../resolve.ts";
import { tidyMapping } from "../tidy.ts";
import { type Composition, listNames } from "./compose.ts";
import { sealProvider } from "./providers.ts";
import type { EntryKind, StoredEntries, StoredEntry } from "./stored.ts";

const NOUNS = { providers: "provider", combos: "combo" } as const;
const PLACES = { file: "the config file", environment: "the environment" } as const;

export function noSuchEntry(kind: EntryKind, name: string): AgentError {
  return new AgentError("not-found", `No ${NOUNS[kind]} ${JSON.stringify(name)} is configured`);
}

export function findNamed<Named extends { name: string }>(
  list: readonly Named[],
  name: string,
): Named | undefined {
  return list.find((item) => sameName(item.name, name));
}

function withEntry<Entry extends StoredEntry>(list: Entry[], entry: Entry): Entry[] {
  const replaced = findNamed(list, entry.name);
  return replaced ? list.map((item) => item === replaced ? entry : item) : [...list, entry];
}

/** Reads and changes the providers and combos that are kept in the store. */
export class EntryEditor {
  readonly #keeper: ConfigKeeper;
  readonly #log: Log;

  constructor(keeper: ConfigKeeper, log: Log) {
    this.#keeper = keeper;
    this.#log = log;
  }

  /** For the proxy through which providers are reached. */
  get env(): Environment {
    return this.#keeper.secretSources.env;
  }

  faults(kind: EntryKind): EntryFault[] {
    return this.#keeper.composition.faults[kind];
  }

  origin(kind: EntryKind, name: string): Origin {
    const { base } = this.#keeper;
    if (!listNames(base, kind).some((taken) => sameName(taken, name))) {
      return { source: "api", readOnly: false };
    }
    return { source: kind === "providers" ? base.providerSource : "file", readOnly: true };
  }

  /** The stored entry, with placeholders for its secrets, and what keeps it out of use. */
  read<Kind extends EntryKind>(
    kind: Kind,
    name: string,
  ): { entry: StoredEntry<Kind>["entry"] | null; problem: string | null } {
    return {
      entry: findNamed<StoredEntry<Kind>>(this.#keeper.stored[kind], name)?.entry ?? null,
      problem: findNamed(this.faults(kind), name)?.problem ?? null,
    };
  }

  putProvider(id: string, input: unknown, author: Caller): Promise<void> {
    return this.#put("providers", id, author, (stored) => {
      const replaced = findNamed(stored.providers, id);
      const given = tidyMapping(ProviderEntry, input);
      const sealed = sealProvider(
        replaced?.name ?? id,
        given,
        replaced,
        this.#keeper.secretSources,
      );
      return { ...stored, providers: withEntry(stored.providers, sealed) };
    });
  }

  putCombo(typed: string, input: unknown, author: Caller): Promise<void> {
    return this.#put("combos", typed, author, (stored) => {
      const name = findNamed(stored.combos, typed)?.name ?? typed;
      const entry = parseTyped(ComboEntry, input);
      return { ...stored, combos: withEntry(stored.combos, { name, entry }) };
    });
  }

  /** `keyNames` are the API keys that name the entry. Resolves with its name as it was stored. */
  async delete(
    kind: EntryKind,
    typed: string,
    keyNames: string[],
    author: Caller,
  ): Promise<string> {
    let name = typed;
    await this.#keeper.changeEntries((stored) => {
      const found = findNamed<StoredEntry>(stored[kind], typed);
      if (!found) {
        this.#refuseReadOnly(kind, typed);
        throw noSuchEntry(kind, typed);
      }
      name = found.name;
      return { ...stored, [kind]: stored[kind].filter((entry) => entry !== found) };
    }, (before, after) => {
      // What names an entry that the file hides uses the file's.
      const keys = this.origin(kind, name).readOnly ? [] : keyNames;
      const combos = Object.keys(before.config.combos).filter((combo) =>
        !(kind === "combos" && combo === name) &&
        !isDeepStrictEqual(before.config.combos[combo], after.config.combos[combo])
      );
      const users = [
        ...combos.map((combo) => `the combo ${JSON.stringify(combo)}`),
        ...keys.map((key) => `the key ${JSON.stringify(key)}`),
      ];
      if (users.length === 0) return;
      const message = `The ${NOUNS[kind]} "${name}" is used by ${users.join(", ")}.`;
      throw new AgentError("conflict", `${message} Take it out there first.`);
    });
    logChange(this.#log, author, `${NOUNS[kind]} deleted`, { [NOUNS[kind]]: name });
    return name;
  }

  async #put(
    kind: EntryKind,
    name: string,
    author: Caller,
    edit: (stored: StoredEntries) => StoredEntries,
  ): Promise<void> {
    this.#refuseReadOnly(kind, name);
    try {
      await this.#keeper.changeEntries(edit, (before, after) => {
        const own = findNamed(after.faults[kind], name);
        if (own) throw new SetupError(own.problem);
        refuseBrokenCombos(before, after);
      });
    } catch (error) {
      throw error instanceof SetupError ? new AgentError("invalid-params", error.message) : error;
    }
    logChange(this.#log, author, `${NOUNS[kind]} saved`, { [NOUNS[kind]]: name });
  }

  #refuseReadOnly(kind: EntryKind, name: string): void {
    const { source } = this.origin(kind, name);
    if (source === "api") return;
    throw new AgentError(
      "conflict",
      `The ${NOUNS[kind]} "${name}" comes from ${PLACES[source]}, and is read-only here. ` +
        "Change it there and reload.",
    );
  }
}

function refuseBrokenCombos(before: Composition, after: Composition): void {
  const broken = after.faults.combos.find(({ name }) => !findNamed(before.faults.combos, name));
  if (!broken) return;
  const message = `This would break the combo "${broken.name}", so change that first.`;
  throw new AgentError("conflict", `${message} ${broken.problem}`);
}
