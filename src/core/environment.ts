import { statSync } from "node:fs";
import process from "node:process";
import { parseEnv } from "node:util";
import type { Environment } from "./runtime.ts";
import { readTextFile } from "./text_file.ts";

function tidy(variables: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables)
      .map(([name, value]) => [name.trim(), String(value).trim()])
      .filter(([, value]) => value !== ""),
  );
}

/** The process's variables over those of `envFile`, if there is one. */
export function readEnvironment(envFile = ".env"): Environment {
  // Python users often have a folder of this name.
  const isFile = statSync(envFile, { throwIfNoEntry: false })?.isFile();
  const saved = isFile ? parseEnv(readTextFile(envFile) ?? "") : {};
  return { ...tidy(saved), ...tidy(process.env) };
}
