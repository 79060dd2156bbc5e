import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { AgentError, type Environment, readTextFile, SetupError } from "../../core/mod.ts";

const VARIABLE = "OMNIROUTE_ENCRYPTION_KEY";
const FILE = "encryption-key";
const SHORTEST_KEY = 32;
const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function splitKeys(text = ""): string[] {
  return text.split(/[,\n]/).map((key) => key.trim()).filter(Boolean);
}

function deriveKey(text: string): Buffer {
  return Buffer.from(hkdfSync("sha256", text, "", "omniroute-a2a provider secrets", 32));
}

/** Encrypts with the first key it knows, and decrypts with any. No key is in the database. */
export class Encryption {
  readonly #given: string[];
  /** Absent on PostgreSQL, where a key that one node made would be unknown to the others. */
  readonly #file: string | undefined;

  constructor(env: Environment, dataDir: string) {
    this.#given = splitKeys(env[VARIABLE]);
    this.#file = env.DATABASE_URL ? undefined : join(dataDir, FILE);
    if (this.#given.some((key) => key.length < SHORTEST_KEY)) {
      throw new SetupError(
        `${VARIABLE} must have at least ${SHORTEST_KEY} characters. ` +
          "Make one with `openssl rand -base64 32`.",
      );
    }
  }

  /** `context` is not stored, and decrypting needs the same. */
  encrypt(text: string, context: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, deriveKey(this.#keys()[0] ?? this.#createKey()), nonce);
    cipher.setAAD(Buffer.from(context));
    const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
  }

  decrypt(encrypted: string, context: string): string {
    const bytes = Buffer.from(encrypted, "base64");
    const bodyAt = NONCE_BYTES + TAG_BYTES;
    for (const key of this.#keys()) {
      try {
        const cipher = createDecipheriv(CIPHER, deriveKey(key), bytes.subarray(0, NONCE_BYTES));
        cipher.setAAD(Buffer.from(context)).setAuthTag(bytes.subarray(NONCE_BYTES, bodyAt));
        return Buffer.concat([cipher.update(bytes.subarray(bodyAt)), cipher.final()]).toString();
      } catch {
        // It was encrypted with another key.
      }
    }
    // Added, not restored over: a key made since the loss has secrets of its own.
    const inFile = this.#file && this.#given.length === 0;
    const place = inFile ? `the file ${this.#file}, on a line of its own,` : VARIABLE;
    throw new SetupError(
      "Its secrets cannot be decrypted, since the encryption key is missing or has changed. " +
        `Add the old key to ${place} and reload, or save the provider with its secrets again.`,
    );
  }

  #keys(): string[] {
    return [...this.#given, ...splitKeys(this.#file && readTextFile(this.#file))];
  }

  #createKey(): string {
    if (!this.#file) {
      throw new AgentError(
        "conflict",
        `Storing a secret on PostgreSQL needs an encryption key. Set ${VARIABLE} to the same ` +
          "value on every node, such as the output of `openssl rand -base64 32`, and reload.",
      );
    }
    const key = randomBytes(32).toString("base64");
    // On the disk before anything that it encrypts.
    appendFileSync(this.#file, `${key}\n`, { mode: 0o600, flush: true });
    return key;
  }
}
