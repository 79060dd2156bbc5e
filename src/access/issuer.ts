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
import { AgentError, isoTime, Mutex, newId, type Runtime } from "../core/mod.ts";
import { sql } from "../store/mod.ts";
import { type Credential, type Details, insertion } from "./credential.ts";
import { hashSecret, newSecret } from "./hashing.ts";
import type { Keyring } from "./keyring.ts";
import type { SetupToken } from "./setup_token.ts";

type IssuedKind = "key" | "token";
type Issued = Pick<Credential, "id" | "createdAt" | "details">;

const NOUNS: Record<IssuedKind, string> = { key: "API key", token: "Access token" };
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
    const key = newSecret("sk-");
    const { name, scopes = [], allowedTargets = null, budget = null } = terms;
    const issued = await this.#create(key, author, {
      kind: "key",
      hint: key.slice(-HINT_LENGTH),
      name,
      scopes,
      allowedTargets,
      budget,
      requestsPerMinute: terms.requestsPerMinute ?? null,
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

  async updateKey(id: string, patch: ApiKeyPatch): Promise<ApiKey> {
    return ApiKey.parse(await this.#update("key", id, patch));
  }

  async updateToken(id: string, patch: AccessTokenPatch): Promise<AccessToken> {
    return AccessToken.parse(await this.#update("token", id, patch));
  }

  async revoke(kind: IssuedKind, id: string): Promise<void> {
    await this.#existing(kind, id);
    await this.#keyring.write(id, [sql("UPDATE credentials SET revoked = 1 WHERE id = ?", id)]);
    await this.#record("credential revoked", kind, id);
  }

  async #create(secret: string, author: Credential, details: Details): Promise<Issued> {
    const issued = { id: newId(), createdAt: this.#runtime.clock.now(), details };
    const change = insertion({ ...issued, secretHash: hashSecret(secret) });
    await this.#keyring.writeAs(author, issued.id, [change]);
    await this.#record("credential created", details.kind, issued.id);
    return issued;
  }

  #update(kind: IssuedKind, id: string, patch: ApiKeyPatch | AccessTokenPatch): Promise<object> {
    return this.#changes.run(async () => {
      const before = await this.#existing(kind, id);
      const details = JSON.stringify({ ...before.details, ...patch });
      await this.#keyring.write(id, [
        sql("UPDATE credentials SET details = ? WHERE id = ?", details, id),
      ]);
      await this.#record("credential changed", kind, id);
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

  #record(event: string, kind: string, id: string): Promise<void> {
    this.#runtime.log.info(event, { kind, id });
    return this.#setup.reconcile();
  }
}

function shown({ id, createdAt, details }: Issued): object {
  return { ...details, id, createdAt: isoTime(createdAt) };
}
