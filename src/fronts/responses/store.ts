// What Responses keeps when `store` is on. It is private to the key, and any node can read it.
//
// A response is three kinds of row: its turn (the input and output, linked to the turn before),
// each output item, and the reply as it was sent. Sizes and times are apart from the bodies, so
// that using a conversation renews it without writing its text again.
import { Buffer } from "node:buffer";
import { z } from "zod";
import type { Config } from "../../config/mod.ts";
import {
  describeError,
  encodeJson,
  isObject,
  type Live,
  type Metadata,
  MINUTE,
  type Runtime,
  SECOND,
  weighJson,
  yieldAfterWork,
} from "../../core/mod.ts";
import {
  type Change,
  type Cluster,
  type Database,
  readSized,
  sql,
  type Statement,
} from "../../store/mod.ts";
import { FrontError } from "../errors.ts";
import { listObjects } from "../json.ts";
import { StoreSweeper } from "./sweeper.ts";

/** Lists of keys are padded to this length, so that each statement is prepared once. */
const KEYS_PER_STATEMENT = 25;
const IN_KEYS = `key IN (${Array(KEYS_PER_STATEMENT).fill("?").join(", ")})`;
const STORABLE_ID = /^[!-~]{1,256}$/;

const Entry = z.object({ key: z.string(), bytes: z.number() });
type Entry = z.output<typeof Entry>;
const Link = Entry.extend({ previous_key: z.string().nullable() });
const Body = z.object({
  key: z.string(),
  body: z.string().transform((json): unknown => JSON.parse(json)),
});

export interface ResponseStoreOptions {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
}

/** Who is reading, and the account of the memory that it takes. */
export interface Reader {
  owner: string;
  holdMemory(bytes: number): Promise<void>;
}

export class ResponseStore {
  readonly #options: ResponseStoreOptions;
  readonly #db: Database;
  readonly #sweeper: StoreSweeper;

  constructor(options: ResponseStoreOptions) {
    const { runtime, config, db, cluster } = options;
    this.#options = options;
    this.#db = db;
    this.#sweeper = new StoreSweeper(
      db,
      runtime.log,
      () => config.current.limits.storedResponseBytes,
    );
    runtime.jobs.every(
      "sweep stored responses",
      () => config.current.tasks.sweepSeconds * SECOND,
      async () => cluster.leads() && await this.#sweeper.sweep(this.#oldestTime()),
    );
  }

  /** Never rejects: the answer is paid for, and is given whether or not it could be stored. */
  async save(
    owner: string,
    response: Metadata,
    input: readonly unknown[],
    previousId: string | null | undefined,
  ): Promise<boolean> {
    const output = listObjects(response.output);
    const now = Math.floor(this.#options.runtime.clock.now());
    let total = 0;
    const put = (key: string, value: unknown, previous?: string): [Statement, Statement] => {
      const body = encodeJson(value);
      const bytes = weighJson(value, Buffer.byteLength(body));
      total += bytes;
      // A provider may give the same item id twice.
      return [
        sql(
          "INSERT INTO responses (owner, key, previous_key, used_at, bytes) VALUES (?, ?, ?, ?, ?) " +
            "ON CONFLICT (owner, key) DO UPDATE SET used_at = excluded.used_at, bytes = excluded.bytes",
          ...[owner, key, previous ?? null, now, bytes],
        ),
        sql(
          "INSERT INTO response_bodies (owner, key, body) VALUES (?, ?, CAST(? AS TEXT)) " +
            "ON CONFLICT (owner, key) DO UPDATE SET body = excluded.body",
          ...[owner, key, body],
        ),
      ];
    };
    try {
      const change: Change = [
        ...put(
          `turn:${response.id}`,
          [...input, ...output],
          previousId ? `turn:${previousId}` : undefined,
        ),
        ...put(`reply:${response.id}`, response),
        ...output.flatMap((item) => isStorable(item.id) ? put(`item:${item.id}`, item) : []),
      ];
      await yieldAfterWork(total);
      await this.#db.write(change);
      await this.#sweeper.noteWritten(total);
      return true;
    } catch (error) {
      this.#options.runtime.log.warn("a response was not stored", { error: describeError(error) });
      return false;
    }
  }

  /** The items of the response's whole conversation, oldest first. Reading renews them. */
  async readConversation(id: string, reader: Reader): Promise<unknown[]> {
    const { owner } = reader;
    const chain = !isStorable(id) ? [] : await this.#db.read(
      Link,
      `WITH RECURSIVE chain (key, previous_key, bytes, depth) AS (
        SELECT key, previous_key, bytes, 0 FROM responses WHERE owner = ? AND key = ? AND used_at > ?
        UNION ALL
        SELECT r.key, r.previous_key, r.bytes, chain.depth + 1
        FROM chain JOIN responses r ON r.owner = ? AND r.key = chain.previous_key
      ) SELECT key, previous_key, bytes FROM chain ORDER BY depth DESC`,
      ...[owner, `turn:${id}`, this.#oldestTime(), owner],
    );
    const turns = chain[0]?.previous_key === null ? await this.#load(chain, reader) : undefined;
    if (turns?.size === chain.length) return chain.flatMap(({ key }) => turns.get(key));
    throw this.#missing(400, "Previous response", id, {
      code: "previous_response_not_found",
      param: "previous_response_id",
    });
  }

  /** `input`, with each `item_reference` replaced by its item. */
  async resolveReferences(input: unknown[], reader: Reader): Promise<unknown[]> {
    const ids = input.flatMap((item) => isReference(item) ? item.id : []);
    if (ids.length === 0) return input;
    const keys = ids.filter(isStorable).map((id) => `item:${id}`);
    const found = new Map(
      (await this.#find(keys, reader.owner)).map((entry) => [entry.key, entry]),
    );
    // An item that is named many times counts many times.
    const items = await this.#load(keys.flatMap((key) => found.get(key) ?? []), reader);
    return input.map((item) => {
      if (!isReference(item)) return item;
      const stored = items.get(`item:${item.id}`);
      if (stored) return stored;
      throw this.#missing(404, "Item", item.id, { code: "item_not_found", param: "input" });
    });
  }

  /** The response as it was sent. */
  async get(id: string, reader: Reader): Promise<Metadata> {
    const entries = isStorable(id) ? await this.#find([`reply:${id}`], reader.owner) : [];
    const [response] = (await this.#load(entries, reader)).values();
    if (isObject(response)) return response;
    throw this.#missing(404, "Response", id, { code: "response_not_found" });
  }

  async delete(id: string, reader: Reader): Promise<void> {
    const itemIds = listObjects((await this.get(id, reader)).output).map((item) => item.id);
    const keys = [
      `turn:${id}`,
      `reply:${id}`,
      ...itemIds.filter(isStorable).map((item) => `item:${item}`),
    ];
    const remove = `DELETE FROM responses WHERE owner = ? AND ${IN_KEYS}`;
    await Promise.all(
      batch(keys).map((some) => this.#db.write([sql(remove, reader.owner, ...some)])),
    );
  }

  async #find(keys: readonly string[], owner: string): Promise<Entry[]> {
    const select =
      `SELECT key, bytes FROM responses WHERE owner = ? AND used_at > ? AND ${IN_KEYS}`;
    const entries: Entry[] = [];
    for (const some of batch(keys)) {
      entries.push(...await this.#db.read(Entry, select, owner, this.#oldestTime(), ...some));
    }
    return entries;
  }

  async #load(
    entries: readonly Entry[],
    { owner, holdMemory }: Reader,
  ): Promise<Map<string, unknown>> {
    const { config, runtime: { clock } } = this.#options;
    const { bodyBytes } = config.current.limits;
    const bytes = entries.reduce((sum, entry) => sum + entry.bytes, 0);
    if (bytes > bodyBytes) {
      throw new FrontError(
        413,
        `The stored items that this request names are over limits.bodyBytes (${bodyBytes})`,
      );
    }
    await holdMemory(bytes);
    const select = `SELECT key, body FROM response_bodies WHERE owner = ? AND ${IN_KEYS}`;
    const renew = `UPDATE responses SET used_at = ? WHERE owner = ? AND ${IN_KEYS}`;
    const values = new Map<string, unknown>();
    const sizes = new Map(entries.map(({ key, bytes }) => [key, bytes]));
    for (const keys of batch([...sizes.keys()])) {
      const size = keys.reduce((sum, key) => sum + (sizes.get(key) ?? 0), 0);
      const rows = await readSized(this.#db, Body, sql(select, owner, ...keys), size);
      for (const { key, body } of rows) values.set(key, body);
      // If this is lost, the rows only expire sooner.
      this.#db.write([sql(renew, Math.floor(clock.now()), owner, ...keys)]).catch(() => {});
    }
    return values;
  }

  #oldestTime(): number {
    const { config, runtime: { clock } } = this.#options;
    return Math.floor(clock.now() - config.current.tasks.contextMinutes * MINUTE);
  }

  #missing(status: number, what: string, id: string, details: FrontError["details"]): FrontError {
    const { contextMinutes } = this.#options.config.current.tasks;
    const message = `${what} with id '${id.slice(0, 256).toWellFormed()}' not found. It is kept ` +
      `for the key that made it, unless \`store\` was false, until tasks.contextMinutes ` +
      `(${contextMinutes}) after its last use or until limits.storedResponseBytes is reached.`;
    return new FrontError(status, message, details);
  }
}

function isStorable(id: unknown): id is string {
  return typeof id === "string" && STORABLE_ID.test(id);
}

/** Its `type` is optional. */
function isReference(item: unknown): item is { id: string } {
  return isObject(item) && typeof item.id === "string" && !item.role &&
    (item.type ?? "item_reference") === "item_reference";
}

function batch(keys: readonly string[]): string[][] {
  const unique = [...new Set(keys)];
  return Array.from(
    { length: Math.ceil(unique.length / KEYS_PER_STATEMENT) },
    (_, page) =>
      Array.from(
        { length: KEYS_PER_STATEMENT },
        (_, at) => unique[page * KEYS_PER_STATEMENT + at] ?? "",
      ),
  );
}
