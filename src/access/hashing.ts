import { Buffer } from "node:buffer";
import { hash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";

const SCRYPT = { N: 2 ** 14, r: 8, p: 2 };

/** 256 random bits after `prefix`, as letters and digits, so that a double click selects them. */
export function newSecret(prefix: string): string {
  return prefix + randomBytes(32).toString("hex");
}

/**
 * A random secret needs no slow hash. Secrets are looked up by this value, so the time that a
 * look-up takes says nothing of how much of a guess was right.
 */
export function hashSecret(secret: string): string {
  return hash("sha256", secret, "base64");
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64");
  return `scrypt$${salt}$${(await stretch(password, salt)).toString("base64")}`;
}

export function isPasswordHash(text: string): boolean {
  return /^scrypt\$[\w+/]{22}==\$[\w+/]{43}=$/.test(text);
}

export async function verifyPassword(password: string, stored: string): Promise<boolean> {
  const [, salt = "", expected = ""] = stored.split("$");
  return timingSafeEqual(await stretch(password, salt), Buffer.from(expected, "base64"));
}

function stretch(password: string, salt: string): Promise<Buffer> {
  // Keyboards differ in how they spell an accented letter.
  const normal = password.normalize("NFKC");
  return new Promise((resolve, reject) => {
    scrypt(normal, salt, 32, SCRYPT, (error, key) => error ? reject(error) : resolve(key));
  });
}
