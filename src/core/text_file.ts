import { readFileSync } from "node:fs";
import { describeError, SetupError } from "./errors.ts";

/** A file's text without its BOM, or `undefined` when there is no such file. */
export function readTextFile(path: string): string | undefined {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ENOENT") return undefined;
    throw new SetupError(`Cannot read ${path}: ${describeError(error)}`);
  }
  if (text.includes("\0")) throw new SetupError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, "\n");
}

/** A secret as Docker and Kubernetes mount one. `setting` is what names the file. */
export function readSecretFile(path: string, setting: string): string {
  const secret = readTextFile(path)?.trim();
  if (secret) return secret;
  const problem = secret === undefined ? "does not exist" : "is empty";
  throw new SetupError(`${setting}: the file ${path} ${problem}.`);
}
