import { AgentError, type Clock, Mutex } from "../core/mod.ts";
import type { Change, Cluster, Database } from "../store/mod.ts";
import {
  buildCredential,
  type Credential,
  CredentialRow,
  deletion,
  deletionOfAll,
  keepsOperatorIn,
  type Kind,
} from "./credential.ts";
import { hashSecret } from "./hashing.ts";

export const CREDENTIALS_CHANNEL = "credentials";
/** In place of an id: the change may have touched any credential. */
export const EVERY_CREDENTIAL = "*";

const SELECT = "SELECT id, secret_hash, details, created_at, revoked FROM credentials";

/** Every credential in force, in memory, kept in step with the store and the other nodes. */
export class Keyring {
  readonly #db: Database;
  readonly #cluster: Cluster;
  readonly #clock: Clock;
  readonly #operator: Credential | undefined;
  readonly #mutex = new Mutex();
  readonly #byId = new Map<string, Credential>();
  readonly #byHash = new Map<string, Credential>();
  /**
   * Secrets that matched since the last reload, which saves a hash on each request. A map compares
   * texts only when their seeded hashes are equal, so its timing tells nothing of a near miss.
   */
  readonly #proven = new Map<string, Credential>();
  readonly #revoked = new Map<string, Credential>();
  readonly #revokedHashes = new Set<string>();
  /** One for each credential in force. It outlives changes, so that work begun before one hears. */
  readonly #revocations = new Map<string, AbortController>();
  readonly #listeners: ((id: string) => void)[] = [];
  readonly #managers = new Set<string>();
  readonly #kindsEverMade = new Set<Kind>();

  constructor(db: Database, cluster: Cluster, clock: Clock, operatorKey: string | undefined) {
    this.#db = db;
    this.#cluster = cluster;
    this.#clock = clock;
    this.#operator = operatorKey === undefined ? undefined : buildCredential({
      id: "operator",
      secretHash: hashSecret(operatorKey),
      createdAt: 0,
      details: { kind: "operator" },
    });
  }

  /** Whether an API key exists or ever did. Revoked keys stay stored, so this never goes back. */
  get hasHadKey(): boolean {
    return this.#operator !== undefined || this.#kindsEverMade.has("key");
  }

  get hasHadCredential(): boolean {
    return this.hasHadKey || this.#kindsEverMade.has("token") ||
      this.#kindsEverMade.has("password");
  }

  get hasManager(): boolean {
    return this.#managers.size > 0;
  }

  find(secret: string): Credential | undefined {
    const proven = this.#proven.get(secret);
    if (proven) return proven;
    const credential = this.#byHash.get(hashSecret(secret));
    if (credential) this.#proven.set(secret, credential);
    return credential;
  }

  get(id: string): Credential | undefined {
    return this.#byId.get(id);
  }

  /** Whether `secret` is that of a revoked credential, or one that a key had before rotation. */
  wasRevoked(secret: string): boolean {
    return this.#revokedHashes.has(hashSecret(secret));
  }

  /** Whether this server gave out `secret`, be it in force or not. */
  hasIssued(secret: string): boolean {
    return this.wasRevoked(secret) || (this.find(secret) ?? this.#operator) !== this.#operator;
  }

  /** Hears the id of each key or token that is revoked, by this node or another. */
  onRevoke(listener: (id: string) => void): void {
    this.#listeners.push(listener);
  }

  /** Oldest first. */
  list(kind: Kind): Credential[] {
    return oldestFirst(this.#byId, kind);
  }

  listRevoked(kind: Kind): Credential[] {
    return oldestFirst(this.#revoked, kind);
  }

  /** Stores a change to the credential `id`, and tells whether its guard held. */
  async write(id: string, change: Change): Promise<boolean> {
    const applied = await this.#db.write(change);
    if (applied) this.#cluster.broadcast(CREDENTIALS_CHANNEL, id);
    await this.reload(id);
    return applied;
  }

  /**
   * As `write`, for a change that makes a credential. When its author is the set-up token, the same
   * transaction spends that, so that of two requests with the token one fails.
   */
  async writeAs(author: Credential, id: string, change: Change): Promise<void> {
    if (author.details.kind !== "setup") return void await this.write(id, change);
    const spending: Change = [deletion(author.id), deletionOfAll("setup"), ...change];
    if (await this.write(EVERY_CREDENTIAL, spending)) return;
    throw new AgentError("unauthorized", "Unauthorized: the set-up token has been used");
  }

  reload(id = EVERY_CREDENTIAL): Promise<void> {
    return this.#mutex.run(async () => {
      const every = id === EVERY_CREDENTIAL;
      const rows = every
        ? await this.#db.read(CredentialRow, SELECT)
        : await this.#db.read(CredentialRow, `${SELECT} WHERE id = ?`, id);
      this.#proven.clear();
      const before = every ? [...this.#byId.keys()] : [id];
      for (const stale of before) this.#drop(stale);
      if (this.#operator) this.#add(this.#operator);
      for (const row of rows) this.#load(row);
      for (const stale of before) if (!this.#byId.has(stale)) this.#end(stale);
    });
  }

  #load(row: CredentialRow): void {
    const { id, secret_hash: secretHash, created_at: createdAt, details } = row;
    const fields = { id, secretHash, createdAt, details };
    this.#kindsEverMade.add(details.kind);
    if (row.revoked) {
      this.#revoked.set(id, buildCredential(fields));
      this.#revokedHashes.add(secretHash);
    } else {
      const { signal } = this.#revocations.getOrInsertComputed(id, () => new AbortController());
      this.#add(buildCredential(fields, signal));
    }
  }

  /** Ends the work of a credential that is no longer in force, and of the logins made from it. */
  #end(id: string): void {
    const revocation = this.#revocations.get(id);
    if (revocation === undefined) return;
    this.#revocations.delete(id);
    revocation.abort(new AgentError("unauthorized", "Unauthorized: the credential was revoked"));
    if (!this.#revoked.has(id)) return;
    for (const listener of this.#listeners) listener(id);
    for (const { id: login, details } of this.list("session")) {
      if (details.kind === "session" && details.parent?.id === id) this.#end(login);
    }
  }

  #add(credential: Credential): void {
    this.#byId.set(credential.id, credential);
    this.#byHash.set(credential.secretHash, credential);
    if (keepsOperatorIn(credential, this.#clock.now())) this.#managers.add(credential.id);
  }

  #drop(id: string): void {
    const credential = this.#byId.get(id);
    if (credential) this.#byHash.delete(credential.secretHash);
    this.#byId.delete(id);
    this.#managers.delete(id);
  }
}

function oldestFirst(credentials: ReadonlyMap<string, Credential>, kind: Kind): Credential[] {
  return [...credentials.values()].filter(({ details }) => details.kind === kind)
    .sort((a, b) => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1));
}
