import { describeError, Mutex, newId, type Runtime } from "../core/mod.ts";
import { deletionOfAll, insertion } from "./credential.ts";
import { hashSecret, newSecret } from "./hashing.ts";
import { EVERY_CREDENTIAL, type Keyring } from "./keyring.ts";
import { readPrivate, removePrivate, writePrivate } from "./private_files.ts";

export const SETUP_PREFIX = "setup_";

/** The token of the server that uses `dataDir`, while it has no management credential. */
export function readSetupToken(dataDir: string): Promise<string | undefined> {
  return readPrivate(dataDir, "setup-token");
}

/**
 * The operator's way in while no management credential exists. A token is spent by making a
 * credential. If that was only a plain key, or the last manager is revoked, a new one is issued.
 */
export class SetupToken {
  readonly #keyring: Keyring;
  readonly #dataDir: string;
  readonly #runtime: Runtime;
  readonly #mutex = new Mutex();
  #current: string | undefined;

  /** `kept` is what an earlier run left in the data folder. */
  constructor(keyring: Keyring, dataDir: string, runtime: Runtime, kept: string | undefined) {
    this.#keyring = keyring;
    this.#dataDir = dataDir;
    this.#runtime = runtime;
    this.#current = kept;
  }

  get current(): string | undefined {
    return this.#current;
  }

  /** Issues or withdraws the token, to suit the credentials that now exist. */
  reconcile(): Promise<void> {
    return this.#mutex.run(() => this.#keyring.hasManager ? this.#withdraw() : this.#issue());
  }

  async #withdraw(): Promise<void> {
    if (this.#current === undefined) return;
    await this.#keyring.write(EVERY_CREDENTIAL, [deletionOfAll("setup")]);
    this.#current = undefined;
    await removePrivate(this.#dataDir, "setup-token");
  }

  async #issue(): Promise<void> {
    if (this.#current !== undefined && this.#keyring.find(this.#current)) return;
    const { clock, log } = this.#runtime;
    const id = newId();
    const token = newSecret(SETUP_PREFIX);
    const secretHash = hashSecret(token);
    await this.#keyring.write(id, [
      insertion({ id, secretHash, createdAt: clock.now(), details: { kind: "setup" } }),
    ]);
    this.#current = token;
    // A node on PostgreSQL may have no disk to write to; start-up still prints the token.
    await writePrivate(this.#dataDir, "setup-token", token).catch((error: unknown) => {
      log.warn("cannot save the set-up token", { error: describeError(error) });
    });
  }
}
