import { z } from "zod";
import { Settings, type SettingsPatch } from "../../schemas/routes/settings.ts";
import { Mutex, newId } from "../core/mod.ts";
import { type Cluster, type Database, sql } from "../store/mod.ts";

export const SETTINGS_CHANNEL = "settings";

const DEFAULTS: Settings = { a2aEnabled: false, requireLogin: true };
const ID = "serverId";
const Row = z.object({ name: z.string(), value: z.string() });
const UPSERT = `INSERT INTO settings (name, value) VALUES (?, ?)
  ON CONFLICT (name) DO UPDATE SET value = excluded.value`;

/** The stored switches, with a copy in memory. A row each, so that two changes never collide. */
export class SettingsStore {
  readonly #db: Database;
  readonly #cluster: Cluster;
  readonly #mutex = new Mutex();
  #current = DEFAULTS;

  constructor(db: Database, cluster: Cluster) {
    this.#db = db;
    this.#cluster = cluster;
  }

  get current(): Readonly<Settings> {
    return this.#current;
  }

  async update(patch: SettingsPatch): Promise<Settings> {
    const [first, ...rest] = Object.entries(patch).filter(([, value]) => value !== undefined)
      .map(([name, value]) => sql(UPSERT, name, JSON.stringify(value)));
    if (first === undefined) return this.#current;
    await this.#db.write([first, ...rest]);
    this.#cluster.broadcast(SETTINGS_CHANNEL, "");
    return await this.reload();
  }

  /** Names this store, and so all of its nodes. It is made at the first start. */
  async readServerId(): Promise<string> {
    const [row] = await this.#db.read(Row, "SELECT name, value FROM settings WHERE name = ?", ID);
    if (row) return z.string().parse(JSON.parse(row.value));
    const insert = "INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT (name) DO NOTHING";
    await this.#db.write([sql(insert, ID, JSON.stringify(newId().slice(-8)))]);
    return await this.readServerId();
  }

  reload(): Promise<Settings> {
    return this.#mutex.run(async () => {
      const rows = await this.#db.read(Row, "SELECT name, value FROM settings");
      const stored = Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)]));
      return this.#current = Settings.parse({ ...DEFAULTS, ...stored });
    });
  }
}
