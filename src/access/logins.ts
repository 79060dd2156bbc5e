import type { PasswordChange } from "../../schemas/credentials.ts";
import type { Config } from "../config/mod.ts";
import { AgentError, HOUR, type Live, Mutex, newId, type Runtime } from "../core/mod.ts";
import { type Change, sql, type Statement } from "../store/mod.ts";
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
    throw new AgentError("unauthorized", "Unauthorized: wrong password");
  }

  /** For a caller who has proved in some other way to be the operator. */
  async startSession(): Promise<Session> {
    const [id, row, session] = this.#newSession();
    await this.#keyring.write(id, [row]);
    return session;
  }

  async endSession({ id }: Credential): Promise<void> {
    await this.#keyring.write(id, [deletion(id)]);
  }

  async setPassword(change: PasswordChange, author: Credential, address: string): Promise<void> {
    const stored = this.#keyring.get(PASSWORD_ID)?.secretHash;
    if (stored !== undefined && author.details.kind === "session") {
      if (change.currentPassword === undefined) {
        throw new AgentError("invalid-params", "currentPassword: needed to change the password");
      }
      if (!await this.#verify(change.currentPassword, stored, address)) {
        throw new AgentError("forbidden", "Forbidden: currentPassword is wrong");
      }
    }
    const replacement = this.#replacement(await hashPassword(change.password));
    await this.#keyring.writeAs(author, EVERY_CREDENTIAL, replacement);
    this.#options.runtime.log.info("password changed", { by: author.caller.owner });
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
    const now = this.#options.runtime.clock.now();
    const expired = this.#keyring.list("session").filter((session) => hasExpired(session, now));
    await Promise.all(expired.map((session) => this.endSession(session)));
  }

  async #verify(password: string, stored: string, address: string): Promise<boolean> {
    const right = await this.#throttle.attempt(address, () => verifyPassword(password, stored));
    if (!right) this.#options.runtime.log.warn("wrong password", { address });
    return right;
  }

  #newSession(): [id: string, row: Statement, session: Session] {
    const { config, runtime } = this.#options;
    const id = newId();
    const secret = newSecret("");
    const createdAt = runtime.clock.now();
    const lifetimeMs = Math.ceil(config.current.access.sessionHours * HOUR);
    const details = { kind: "session", expiresAt: createdAt + lifetimeMs } as const;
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
