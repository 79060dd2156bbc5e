import { isDeepStrictEqual } from "node:util";
import { AgentError, describeError, type Live, MINUTE, type Runtime, SECOND } from "../core/mod.ts";
import type { Catalog, Provider } from "../providers/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import type { Config } from "./config.ts";
import { discoverModels } from "./discover.ts";
import { compose, type Composition } from "./entries/compose.ts";
import { Encryption } from "./entries/encryption.ts";
import type { SecretSources } from "./entries/providers.ts";
import {
  NO_ENTRIES,
  readNewerEntries,
  type StoredEntries,
  writeEntries,
} from "./entries/stored.ts";
import { refuseOwnAddress } from "./own_address.ts";
import {
  findRestartOnly,
  readSetup,
  refuseEmptied,
  type Setup,
  type SetupSources,
} from "./setup.ts";

const CHANNEL = "config entries";
const RETRY_DISCOVERY_MS = 5 * SECOND;
/** In the background, a long list from far away has time to arrive. */
const PATIENT_DISCOVERY_MS = 10 * SECOND;
const REPEAT_DISCOVERY_MS = 5 * MINUTE;
/** Bounds how long a change stays unseen when the node that made it dies before telling. */
const SYNC_MS = 19 * SECOND;
const MOST_ROUNDS = 100;

export interface KeeperOptions {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
  catalog: Catalog;
  dataDir: string;
  /** What the server started with. */
  setup: Setup;
  sources: SetupSources;
}

export interface Reloaded {
  config: Config;
  file: string | null;
  /** Variables that have changed, and are read only at start-up. */
  needsRestart: string[];
}

/** Keeps the config in force: the file's, the stored entries, and the models that servers list. */
export class ConfigKeeper {
  readonly #options: KeeperOptions;
  /** Each provider with its listed models, by the JSON of the provider as it was declared. */
  readonly #discovered = new Map<string, Provider>();
  #setup: Setup;
  #encryption: Encryption;
  #stored = NO_ENTRIES;
  #composition: Composition;
  #ownUrl: string | undefined;

  static async open(options: KeeperOptions): Promise<ConfigKeeper> {
    const { runtime: { clock, jobs, log }, config, db, cluster } = options;
    const keeper = new ConfigKeeper(options);
    const syncInBackground = (): void =>
      void keeper.#sync().catch((error: unknown) => {
        log.warn("cannot refresh providers and combos", { error: describeError(error) });
      });
    cluster.listen(CHANNEL, syncInBackground);
    cluster.onReconnect(syncInBackground);
    options.catalog.onChange(() => keeper.refresh());
    keeper.#take(await readNewerEntries(db, 0));
    await keeper.refresh();

    jobs.every("read providers and combos", () => SYNC_MS, () => keeper.#sync());
    let askedAt = clock.now();
    let retryMs = RETRY_DISCOVERY_MS;
    jobs.every("list models", () => RETRY_DISCOVERY_MS, async () => {
      const empty = config.current.providers.filter(({ models }) => models.length === 0);
      // A local server is asked until it has started, and a hosted one less and less often.
      if (empty.length === 0 || empty.some(({ local }) => local)) retryMs = RETRY_DISCOVERY_MS;
      if (clock.now() - askedAt < (empty.length > 0 ? retryMs : REPEAT_DISCOVERY_MS)) return;
      askedAt = clock.now();
      retryMs = Math.min(2 * retryMs, REPEAT_DISCOVERY_MS);
      await keeper.refresh(PATIENT_DISCOVERY_MS);
    });
    return keeper;
  }

  private constructor(options: KeeperOptions) {
    this.#options = options;
    this.#setup = options.setup;
    this.#encryption = new Encryption(options.setup.env, options.dataDir);
    this.#composition = { config: options.setup.config, faults: { providers: [], combos: [] } };
  }

  /** The config of the file and the environment alone. */
  get base(): Config {
    return this.#setup.config;
  }

  get stored(): StoredEntries {
    return this.#stored;
  }

  get composition(): Composition {
    return this.#composition;
  }

  get secretSources(): SecretSources {
    return { env: this.#setup.env, encryption: this.#encryption };
  }

  /** From now on, a provider with this address is refused. Throws if the config has one. */
  listensAt(url: string): void {
    refuseOwnAddress(this.base, url);
    this.#ownUrl = url;
  }

  /** Reads the file and the environment again. A faulty config throws, and the old one stays. */
  async reload(): Promise<Reloaded> {
    const { runtime: { log, secrets }, sources, dataDir, setup: first } = this.#options;
    try {
      const setup = readSetup(sources, secrets);
      refuseEmptied(this.#setup, setup);
      if (this.#ownUrl) refuseOwnAddress(setup.config, this.#ownUrl);
      // The store in use is the one that the server started with.
      const env = { ...setup.env, DATABASE_URL: first.env.DATABASE_URL };
      this.#encryption = new Encryption(env, dataDir);
      this.#setup = setup;
    } catch (error) {
      log.error("kept the old config", { error: describeError(error) });
      throw error;
    }
    await this.refresh();
    log.info("reloaded the config");
    const needsRestart = findRestartOnly(first.env, this.#setup.env);
    if (needsRestart.length > 0) {
      log.warn("changed variables need a restart", { variables: needsRestart.join(", ") });
    }
    return { config: this.#composition.config, file: this.#setup.file, needsRestart };
  }

  /** Asks every server for its models again, and puts the result in force. */
  async refresh(timeoutMs?: number): Promise<void> {
    const declared = this.#listDiscoverable(this.#stored);
    for (const key of this.#discovered.keys()) if (!declared.has(key)) this.#discovered.delete(key);
    await this.#discover([...declared], timeoutMs);
    this.#publish();
  }

  /**
   * Stores what `edit` makes of the newest entries, unless `check` throws, and tells every node.
   * Both are called again if another change comes between.
   */
  async changeEntries(
    edit: (stored: StoredEntries) => StoredEntries,
    check: (before: Composition, after: Composition) => void,
  ): Promise<void> {
    const { db, cluster } = this.#options;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await this.#sync();
      const stored = this.#stored;
      const edited = edit(stored);
      await this.#discoverNew(edited);
      const [before, after] = [this.#compose(stored), this.#compose(edited)];
      check(before, after);
      const changed = after.config.providers.filter(({ id, baseUrl }) =>
        !before.config.providers.some((old) => old.id === id && old.baseUrl === baseUrl)
      );
      if (this.#ownUrl) refuseOwnAddress({ providers: changed }, this.#ownUrl);
      if (!await writeEntries(db, edited)) continue;
      cluster.broadcast(CHANNEL, "");
      this.#take({ ...edited, revision: stored.revision + 1 });
      return this.#publish();
    }
    throw new AgentError("conflict", "Other changes keep coming between. Try again.");
  }

  async #sync(): Promise<void> {
    const newer = await readNewerEntries(this.#options.db, this.#stored.revision);
    if (!newer) return;
    await this.#discoverNew(newer);
    this.#take(newer);
    this.#publish();
  }

  #take(stored: StoredEntries | undefined): void {
    if (stored && stored.revision > this.#stored.revision) this.#stored = stored;
  }

  #compose(
    stored: StoredEntries,
    withModels = (declared: Provider): Provider =>
      (declared.discovery && this.#discovered.get(JSON.stringify(declared))) ?? declared,
  ): Composition {
    const { runtime: { secrets }, catalog: { feed } } = this.#options;
    return compose({ ...this.secretSources, base: this.base, stored, secrets, feed, withModels });
  }

  #listDiscoverable(stored: StoredEntries): Map<string, Provider> {
    const { providers } = this.#compose({ ...stored, combos: [] }, (declared) => declared).config;
    return new Map(
      providers.filter(({ discovery }) => discovery)
        .map((provider) => [JSON.stringify(provider), provider]),
    );
  }

  #discoverNew(stored: StoredEntries): Promise<void> {
    const declared = [...this.#listDiscoverable(stored)];
    return this.#discover(declared.filter(([key]) => !this.#discovered.has(key)));
  }

  async #discover(
    declared: [key: string, provider: Provider][],
    timeoutMs?: number,
  ): Promise<void> {
    const { runtime, setup: { env } } = this.#options;
    const providers = declared.map(([key, provider]) => this.#discovered.get(key) ?? provider);
    const found = await discoverModels({ ...this.base, providers }, runtime, env, timeoutMs);
    declared.forEach(([key, provider], index) => {
      this.#discovered.set(key, found.providers[index] ?? provider);
    });
  }

  #publish(): void {
    const { config, runtime: { log } } = this.#options;
    const known = this.#composition.faults;
    this.#composition = this.#compose(this.#stored);
    for (const kind of ["providers", "combos"] as const) {
      for (const fault of this.#composition.faults[kind]) {
        if (known[kind].some((old) => isDeepStrictEqual(old, fault))) continue;
        log.error(`one of the stored ${kind} is faulty`, fault);
      }
    }
    const fresh = this.#composition.config;
    if (!isDeepStrictEqual(fresh, config.current)) config.replace(fresh);
  }
}
