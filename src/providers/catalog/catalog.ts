import { z } from "zod";
import type { CatalogSettings } from "../../../schemas/config/catalog.ts";
import type { CatalogEntry, CatalogUpdate, PriceAge } from "../../../schemas/routes/catalog.ts";
import {
  DAY,
  describeError,
  type Environment,
  HOUR,
  isoTime,
  MINUTE,
  type Runtime,
  SECOND,
} from "../../core/mod.ts";
import { type Cluster, type Database, sql } from "../../store/mod.ts";
import { describeProvider } from "./entries.ts";
import type { Feed } from "./models.ts";
import { catalogProviders } from "./providers.ts";
import { SNAPSHOT_DATE, SNAPSHOT_SOURCE } from "./snapshot.ts";

const CHANNEL = "catalog";
const FIRST_CHECK_MS = 5 * SECOND;
const CHECK_MS = MINUTE;
const RETRY_MS = 15 * MINUTE;

const Row = z.object({
  provider: z.string(),
  models: z.string(),
  source: z.string(),
  read_at: z.number(),
});
const UPSERT = `INSERT INTO catalog_feed (provider, models, source, read_at) VALUES (?, ?, ?, ?)
  ON CONFLICT (provider) DO UPDATE
  SET models = excluded.models, source = excluded.source, read_at = excluded.read_at`;

/** Where a feed is, as a URL or a path, or the feed itself. */
export type FeedInput = { location: string } | { feed: unknown; source: string };

interface CatalogServices {
  db: Database;
  cluster: Cluster;
  runtime: Runtime;
  env: Environment;
}

/** The catalog as of its last feed, which is stored and so the same on every node. */
export class Catalog {
  readonly #services: CatalogServices;
  readonly #closing = new AbortController();
  readonly #listeners: (() => Promise<void>)[] = [];
  #feed: Feed = new Map();
  #entries: CatalogEntry[] | undefined;
  #loads = 0;
  #loaded = 0;

  private constructor(services: CatalogServices) {
    this.#services = services;
  }

  static async open(services: CatalogServices): Promise<Catalog> {
    const catalog = new Catalog(services);
    const { cluster, runtime: { log } } = services;
    const reload = (): void =>
      void catalog.#load().catch((error: unknown) =>
        log.warn("could not read the stored price feed", { error: describeError(error) })
      );
    cluster.listen(CHANNEL, reload);
    cluster.onReconnect(reload);
    await catalog.#load();
    return catalog;
  }

  get feed(): Feed {
    return this.#feed;
  }

  /** An update on this node waits for `listener`. */
  onChange(listener: () => Promise<void>): void {
    this.#listeners.push(listener);
  }

  entries(): readonly CatalogEntry[] {
    return this.#entries ??= catalogProviders()
      .map((provider) => describeProvider(provider, this.#feed));
  }

  /** The age of one provider's prices or, with no id, of the newest. */
  priceAge(providerId?: string): PriceAge {
    const feed = this.#feed;
    const entry = providerId === undefined
      ? [...feed.values()].toSorted((a, b) => b.readAt - a.readAt)[0]
      : feed.get(providerId);
    const { readAt = Date.parse(SNAPSHOT_DATE), source = SNAPSHOT_SOURCE } = entry ?? {};
    const ageDays = Math.max(0, Math.floor((this.#services.runtime.clock.now() - readAt) / DAY));
    return { updatedAt: isoTime(readAt), ageDays, source };
  }

  /** Stores a feed whole or, if it is faulty, throws and changes nothing. */
  async update(input: FeedInput): Promise<CatalogUpdate> {
    const { db, cluster, env, runtime: { clock, log } } = this.#services;
    const { fetchFeed } = await import("./feed_source.ts");
    const { parseFeed } = await import("./feed.ts");
    const { feed, source } = "location" in input
      ? await fetchFeed(input.location, env, this.#closing.signal)
      : input;
    const found = await parseFeed(feed);
    const readAt = clock.now();
    const [first, ...rest] = [...found]
      .map(([id, models]) => sql(UPSERT, id, JSON.stringify(models), source, readAt));
    if (first) await db.write([first, ...rest]);
    cluster.broadcast(CHANNEL, "");
    await this.#load();
    const counts = { providers: found.size, models: [...found.values()].flat().length };
    log.info("updated the catalog", { source, ...counts });
    return { ...counts, prices: this.priceAge() };
  }

  /** Has one node read the configured feed whenever the prices are older than the config allows. */
  schedule(settings: () => CatalogSettings): void {
    const { cluster, runtime: { clock, jobs } } = this.#services;
    let pauseMs = FIRST_CHECK_MS;
    jobs.every("update the catalog", () => pauseMs, async () => {
      pauseMs = CHECK_MS;
      const { feed, updateEveryHours } = settings();
      if (updateEveryHours === undefined || !cluster.leads()) return;
      const dueAt = Date.parse(this.priceAge().updatedAt) + updateEveryHours * HOUR;
      if (this.#feed.size > 0 && clock.now() < dueAt) return;
      pauseMs = RETRY_MS;
      await this.update({ location: feed });
      pauseMs = CHECK_MS;
    });
  }

  /** Ends a download that is under way. */
  close(): void {
    this.#closing.abort(new Error("the server is stopping"));
  }

  async #load(): Promise<void> {
    const turn = ++this.#loads;
    const rows = await this.#services.db.read(Row, "SELECT * FROM catalog_feed");
    if (turn < this.#loaded || rows.length === 0) return;
    this.#loaded = turn;
    this.#entries = undefined;
    this.#feed = new Map(
      rows.map(({ provider, read_at, ...row }) => [provider, { ...row, readAt: read_at }]),
    );
    await Promise.all(this.#listeners.map((listener) => listener()));
  }
}
