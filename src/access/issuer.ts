import {
  AccessToken,
  type AccessTokenPatch,
  ApiKey,
  type ApiKeyPatch,
  type CreatedAccessToken,
  type CreatedApiKey,
  type NewAccessToken,
  type NewApiKey,
} from "../../schemas/credentials.ts";
import {
  AgentError,
  type Caller,
  isoTime,
  logChange,
  Mutex,
  newId,
  type Runtime,
} from "../core/mod.ts";
import { sql } from "../store/mod.ts";
import { type Credential, type Details, insertion } from "./credential.ts";
import { hashSecret, newSecret } from "./hashing.ts";
import { EVERY_CREDENTIAL, type Keyring } from "./keyring.ts";
import type { SetupToken } from "./setup_token.ts";

type IssuedKind = "key" | "token";
type Issued = Pick<Credential, "id" | "createdAt" | "details">;

const NOUNS: Record<IssuedKind, string> = { key: "API key", token: "Access token" };
const KEY_PREFIX = "sk-";
const HINT_LENGTH = 4;

/** Makes, lists, changes and revokes API keys and access tokens. */
export class Issuer {
  readonly #keyring: Keyring;
  readonly #setup: SetupToken;
  readonly #runtime: Runtime;
  readonly #changes = new Mutex();

  constructor(keyring: Keyring, setup: SetupToken, runtime: Runtime) {
    this.#keyring = keyring;
    this.#setup = setup;
    this.#runtime = runtime;
  }

  async createKey(terms: NewApiKey, author: Credential): Promise<CreatedApiKey> {
    const key = newSecret(KEY_PREFIX);
    const expiresAt = terms.expiresAt ? Date.parse(terms.expiresAt) : undefined;
    if (expiresAt !== undefined && expiresAt <= this.#runtime.clock.now()) {
      throw new AgentError("invalid-params", "expiresAt: this time has already passed");
    }
    const issued = await this.#create(key, author, {
      kind: "key",
      hint: key.slice(-HINT_LENGTH),
      name: terms.name,
      scopes: terms.scopes ?? [],
      allowedTargets: terms.allowedTargets ?? null,
      budget: terms.budget ?? null,
      requestsPerMinute: terms.requestsPerMinute ?? null,
      tokensPerMinute: terms.tokensPerMinute ?? null,
      defaultModel: terms.defaultModel ?? null,
      expiresAt: expiresAt === undefined ? null : isoTime(expiresAt),
    });
    return { ...ApiKey.parse(shown(issued)), key };
  }

  async createToken(terms: NewAccessToken, author: Credential): Promise<CreatedAccessToken> {
    const token = newSecret("oma_");
    const hint = token.slice(-HINT_LENGTH);
    const issued = await this.#create(token, author, { kind: "token", hint, ...terms });
    return { ...AccessToken.parse(shown(issued)), token };
  }

  listKeys(revoked: boolean): ApiKey[] {
    const keys = revoked ? this.#keyring.listRevoked("key") : this.#keyring.list("key");
    return keys.map((key) => ApiKey.parse(shown(key)));
  }

  listTokens(): AccessToken[] {
    return this.#keyring.list("token").map((token) => AccessToken.parse(shown(token)));
  }

  /** The name of every key and token by its id, revoked ones included. */
  listNames(): Map<string, string> {
    const issued = (["key", "token"] as const)
      .flatMap((kind) => [...this.#keyring.list(kind), ...this.#keyring.listRevoked(kind)]);
    return new Map(issued.map(({ id, caller }) => [id, caller.name ?? ""]));
  }

  async getKey(id: string): Promise<ApiKey> {
    return ApiKey.parse(shown(await this.#existing("key", id)));
  }

  async updateKey(id: string, patch: ApiKeyPatch, author: Caller): Promise<ApiKey> {
    const inUtc = patch.expiresAt ? { expiresAt: isoTime(Date.parse(patch.expiresAt)) } : {};
    return ApiKey.parse(await this.#update("key", id, { ...patch, ...inUtc }, author));
  }

  async updateToken(id: string, patch: AccessTokenPatch, author: Caller): Promise<AccessToken> {
    return AccessToken.parse(await this.#update("token", id, patch, author));
  }

  /** The id stays, and with it the key's budget, spend and tasks. */
  rotateKey(id: string, author: Caller): Promise<CreatedApiKey> {
    return this.#changes.run(async () => {
      const before = await this.#existing("key", id);
      const key = newSecret(KEY_PREFIX);
      const hint = key.slice(-HINT_LENGTH);
      const rotated = await this.#keyring.write(EVERY_CREDENTIAL, [
        sql(
          `UPDATE credentials SET secret_hash = ?, details = ?
           WHERE id = ? AND secret_hash = ? AND revoked = 0`,
          hashSecret(key),
          JSON.stringify({ ...before.details, hint }),
          id,
          before.secretHash,
        ),
        insertion({ ...before, id: newId(), details: { kind: "rotated" } }, true),
      ]);
      if (!rotated) throw new AgentError("conflict", "The key was rotated or revoked meanwhile");
      await this.#record("credential rotated", before, author);
      return { ...ApiKey.parse(shown(before)), hint, key };
    });
  }

  async revoke(kind: IssuedKind, id: string, author: Caller): Promise<void> {
    const credential = await this.#existing(kind, id);
    await this.#keyring.write(id, [sql("UPDATE credentials SET revoked = 1 WHERE id = ?", id)]);
    await this.#record("credential revoked", credential, author);
  }

  async #create(secret: string, author: Credential, details: Details): Promise<Issued> {
    const issued = { id: newId(), createdAt: this.#runtime.clock.now(), details };
    const change = insertion({ ...issued, secretHash: hashSecret(secret) });
    await this.#keyring.writeAs(author, issued.id, [change]);
    await this.#record("credential created", issued, author.caller);
    return issued;
  }

  #update(kind: IssuedKind, id: string, patch: object, author: Caller): Promise<object> {
    return this.#changes.run(async () => {
      const before = await this.#existing(kind, id);
      const details = JSON.stringify({ ...before.details, ...patch });
      await this.#keyring.write(id, [
        sql("UPDATE credentials SET details = ? WHERE id = ?", details, id),
      ]);
      await this.#record("credential changed", before, author, JSON.stringify(patch));
      return { ...shown(before), ...patch };
    });
  }

  /** Asks the store, since another node may have made it a moment ago. */
  async #existing(kind: IssuedKind, id: string): Promise<Credential> {
    if (/^[\da-f-]{36}$/.test(id)) await this.#keyring.reload(id);
    const credential = this.#keyring.get(id);
    if (credential?.details.kind === kind) return credential;
    throw new AgentError("not-found", `${NOUNS[kind]} not found`);
  }

  #record(event: string, { id, details }: Issued, author: Caller, changes?: string): Promise<void> {
    const name = "name" in details ? details.name : undefined;
    logChange(this.#runtime.log, author, event, { kind: details.kind, id, name, changes });
    return this.#setup.reconcile();
  }
}

function shown({ id, createdAt, details }: Issued): object {
  return { ...details, id, createdAt: isoTime(createdAt) };
}
