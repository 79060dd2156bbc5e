import { existsSync } from "node:fs";
import { NewPassword } from "../../schemas/credentials.ts";
import { describeIssues, SetupError } from "../core/mod.ts";
import { hashPassword } from "./hashing.ts";
import { writePrivate } from "./private_files.ts";

/**
 * Replaces the password of the server that uses `dataDir`, running or not, and ends its logins.
 * A running server holds the store's lock, so the hash is left in a file for it to take up.
 */
export async function resetPassword(dataDir: string, password: string): Promise<void> {
  const parsed = NewPassword.safeParse(password);
  if (!parsed.success) throw new SetupError(describeIssues(parsed.error, "password"));
  if (!existsSync(dataDir)) {
    throw new SetupError(`There is no data folder ${dataDir}. Name the server's with --data-dir.`);
  }
  await writePrivate(dataDir, "password-reset", await hashPassword(parsed.data));
}
