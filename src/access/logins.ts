import type { PasswordChange } from "../../schemas/credentials.ts";
import type { Config } from "../config/mod.ts";
import { AgentError, HOUR, type Live, logChange, Mutex, newId, type Runtime } from "../core/mod.ts";
import { type Change, sql, type Statement } from "../store/mod.ts";
import { sealSession } from "./authenticator.ts";
import { type Credential, deletion, deletionOfAll, hasExpired, insertion } from "./credential.ts";
import { hashPassword, hashSecret, isPasswordHash, newSecret, verifyPassword } from "./hashing.ts";
import { EVERY_CREDENTIAL, type Keyring } from "./keyring.ts";
import { LoginThrottle } from "./login_throttle.ts";
import { readPrivate, removePrivate } from "./private_files.ts";
import type { SetupToken } from "./setup_token.ts";

const PASSWORD_ID = "password";

export interface Session {
  /** The cookie's value. */
  secret: string;
  lifetimeMs: number;
}

export interface LoginsOptions {
  keyring: Keyring;
  setup: SetupToken;
  runtime: Runtime;
  config: Live<Config>;
  dataDir: string;
}

/** The operator's password, and the sessions that it opens. */
export class Logins {
  readonly #options: LoginsOptions;
  readonly #keyring: Keyring;
  readonly #throttle: LoginThrottle;
  readonly #resets = new Mutex();

  constructor(options: LoginsOptions) {
    this.#options = options;
    this.#keyring = options.keyring;
    this.#throttle = new LoginThrottle(options.runtime.clock);
  }

  get hasPassword(): boolean {
    return this.#keyring.get(PASSWORD_ID) !== undefined;
  }

  /** Does nothing once a password exists, so that a restart never undoes a change. */
  async setInitialPassword(password: string): Promise<void> {
    if (this.hasPassword) return;
    await this.#keyring.write(PASSWORD_ID, [this.#passwordRow(await hashPassword(password))]);
  }

  async logIn(password: string, address: string): Promise<Session> {
    await this.takeUpReset();
    const stored = this.#keyring.get(PASSWORD_ID)?.secretHash;
    if (stored === undefined) {
      throw new AgentError(
        "unauthorized",
        "Unauthorized: no password has been set. Set INITIAL_PASSWORD, or send one to " +
          "POST /api/auth/password with the set-up token or a management credential.",
      );
    }
    // The guard keeps a login that overlaps a change of password from outliving the old one.
    const unchanged = sql(
      "UPDATE credentials SET revoked = 0 WHERE id = ? AND secret_hash = ?",
      PASSWORD_ID,
      stored,
    );
    if (await this.#verify(password, stored, address)) {
      const [id, row, session] = this.#newSession();
      if (await this.#keyring.write(id, [unchanged, row])) return session;
    }
    throw new AgentError(
      "unauthorized",
      "Unauthorized: wrong password. A lost one is replaced by the command `password reset`.",
    );
  }

  /** For a caller who has proved with `author` to be the operator. The login ends with that. */
  async startSession(author: Credential): Promise<Session> {
    const [id, row, session] = this.#newSession(this.#findParent(author));
    await this.#keyring.write(id, [row]);
    return session;
  }

  async endSession({ id }: Credential): Promise<void> {
    await this.#keyring.write(id, [deletion(id)]);
  }

  /** A key or token needs none, so that it can replace a lost password. */
  needsCurrentPassword(author: Credential | undefined): boolean {
    return this.hasPassword && author?.details.kind === "session";
  }

  async setPassword(change: PasswordChange, author: Credential, address: string): Promise<void> {
    const stored = this.#keyring.get(PASSWORD_ID)?.secretHash;
    const { currentPassword } = change;
    if (currentPassword === undefined) {
      if (this.needsCurrentPassword(author)) {
        throw new AgentError("invalid-params", "currentPassword: needed to change the password");
      }
    } else if (stored !== undefined && !await this.#verify(currentPassword, stored, address)) {
      throw new AgentError("forbidden", "currentPassword: this is not the current password");
    }
    const replacement = this.#replacement(await hashPassword(change.password));
    await this.#keyring.writeAs(author, EVERY_CREDENTIAL, replacement);
    logChange(this.#options.runtime.log, author.caller, "password changed");
    await this.#options.setup.reconcile();
  }

  /** Applies the password that `resetPassword` left in the data folder, if there is one. */
  takeUpReset(): Promise<void> {
    const { dataDir, runtime, setup } = this.#options;
    return this.#resets.run(async () => {
      const hash = await readPrivate(dataDir, "password-reset");
      if (hash === undefined) return;
      if (isPasswordHash(hash)) {
        await this.#keyring.write(EVERY_CREDENTIAL, this.#replacement(hash));
        runtime.log.info("password reset from the command line");
        await setup.reconcile();
      } else runtime.log.warn("ignored a password-reset file that the command line did not write");
      await removePrivate(dataDir, "password-reset");
    });
  }

  async dropExpiredSessions(): Promise<void> {
    // Kept for an hour, so that whoever comes back with one is told that it expired.
    const now = this.#options.runtime.clock.now() - HOUR;
    const expired = this.#keyring.list("session").filter((session) => hasExpired(session, now));
    await Promise.all(expired.map((session) => this.endSession(session)));
  }

  async #verify(password: string, stored: string, address: string): Promise<boolean> {
    const right = await this.#throttle.attempt(address, () => verifyPassword(password, stored));
    if (!right) this.#options.runtime.log.warn("wrong password", { address });
    return right;
  }

  #findParent(author: Credential): Credential | undefined {
    const { details } = author;
    if (details.kind === "setup") return undefined;
    if (details.kind !== "session") return author;
    if (details.parent === undefined) return undefined;
    const parent = this.#keyring.get(details.parent.id);
    if (parent) return parent;
    throw new AgentError("unauthorized", "Unauthorized: the credential was revoked");
  }

  #newSession(parent?: Credential): [id: string, row: Statement, session: Session] {
    const { config, runtime } = this.#options;
    const id = newId();
    const secret = newSecret("");
    const createdAt = runtime.clock.now();
    const lifetimeMs = Math.ceil(config.current.access.sessionHours * HOUR);
    const details = {
      kind: "session",
      expiresAt: createdAt + lifetimeMs,
      parent: parent && { id: parent.id, seal: sealSession(secret, parent) },
    } as const;
    const row = insertion({ id, secretHash: hashSecret(secret), createdAt, details });
    return [id, row, { secret, lifetimeMs }];
  }

  #passwordRow(secretHash: string): Statement {
    const createdAt = this.#options.runtime.clock.now();
    return insertion({ id: PASSWORD_ID, secretHash, createdAt, details: { kind: "password" } });
  }

  #replacement(secretHash: string): Change {
    return [this.#passwordRow(secretHash), deletionOfAll("session")];
  }
}
