import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** The files of the data folder through which the server and its command line talk. */
type PrivateFile = "setup-token" | "password-reset";

export async function readPrivate(dataDir: string, name: PrivateFile): Promise<string | undefined> {
  try {
    return (await readFile(join(dataDir, name), "utf8")).trim();
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ENOENT") return undefined;
    throw error;
  }
}

/** Readable by this user alone, and never seen half written. */
export async function writePrivate(
  dataDir: string,
  name: PrivateFile,
  text: string,
): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const draft = join(dataDir, `${name}.${crypto.randomUUID()}`);
  await writeFile(draft, `${text}\n`, { mode: 0o600 });
  await rename(draft, join(dataDir, name));
}

export function removePrivate(dataDir: string, name: PrivateFile): Promise<void> {
  return rm(join(dataDir, name), { force: true });
}
