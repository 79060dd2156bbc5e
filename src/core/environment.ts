import { statSync } from "node:fs";
import process from "node:process";
import { parseEnv } from "node:util";
import { SetupError } from "./errors.ts";
import type { Environment } from "./runtime.ts";
import { readSecretFile, readTextFile } from "./text_file.ts";
import { fillVariables } from "./variables.ts";

const SINGLE_QUOTED = /^\s*(?:export\s+)?([\w.-]+)\s*=\s*'/gm;

const SECRET_FILE = /^(\w*(?:KEY|TOKEN|SECRET|PASSWORD|_URL))_FILE$/;

function trimmed(variables: object): Map<string, string> {
  return new Map(
    Object.entries(variables).map(([name, value]) => [name.trim(), String(value).trim()]),
  );
}

function readSavedText(envFile: string): string {
  // Python users often have a folder of this name.
  const isFile = statSync(envFile, { throwIfNoEntry: false })?.isFile();
  return isFile ? readTextFile(envFile) ?? "" : "";
}

function parseSaved(text: string): Map<string, string> {
  // Given `KEY= `, the parser would take the next line for the value.
  return trimmed(parseEnv(text.replace(/=[ \t]+$/gm, "=")));
}

/** The file's variables, with those that they use filled in. */
function readSaved(envFile: string, inherited: ReadonlyMap<string, string>): [string, string][] {
  const text = readSavedText(envFile);
  const saved = parseSaved(text);
  const literal = new Set(Array.from(text.matchAll(SINGLE_QUOTED), ([, name]) => name));

  /** `filling` names the variables that wait for this one, which it cannot use in turn. */
  function valueOf(name: string, filling: string[]): string | undefined {
    const value = filling.includes(name) ? undefined : saved.get(name);
    if (inherited.get(name) || value === undefined) return inherited.get(name);
    if (literal.has(name)) return value;
    // What looks like a variable may be part of a password, so it is not named.
    const advice = "Set it, or put the value in single quotes to keep it as it is.";
    return fillVariables(
      value,
      (used) => valueOf(used, [...filling, name]),
      () => new SetupError(`${envFile}: ${name} uses a \${VARIABLE} that is not set. ${advice}`),
    );
  }
  return [...saved.keys()].map((name) => [name, valueOf(name, [])?.trim() ?? ""]);
}

/** Sets each NAME that is unset from the file in NAME_FILE. */
function withSecretFiles(variables: Record<string, string>): Environment {
  for (const [setting, path] of Object.entries(variables)) {
    const name = SECRET_FILE.exec(setting)?.[1];
    if (!name || name in variables) continue;
    try {
      variables[name] = readSecretFile(path, setting);
    } catch (error) {
      // The variable may be another program's, so the fault is raised only where it is used.
      Object.defineProperty(variables, name, {
        get(): never {
          throw error;
        },
      });
    }
  }
  return variables;
}

/**
 * The process's variables over those of `envFile`, if there is one. An empty one is unset. A
 * secret such as `OPENAI_API_KEY` may also come from the file that `OPENAI_API_KEY_FILE` names.
 *
 * @example
 * ```ts
 * import { readEnvironment } from "@omniroute-a2a/server";
 *
 * export const env = { ...readEnvironment(), OMNIROUTE_BASE_URL: "https://agent.example.com" };
 * ```
 *
 * @throws {SetupError} when `envFile` exists and cannot be read.
 */
export function readEnvironment(envFile = ".env"): Environment {
  return combine(envFile, trimmed(process.env));
}

/**
 * `readEnvironment`, for a program that reads it again later. A variable that the process got from
 * the file, as after `source .env`, follows the file.
 */
export function followEnvironment(envFile = ".env"): () => Environment {
  const inherited = trimmed(process.env);
  const atStart = parseSaved(readSavedText(envFile));
  return () => {
    const saved = parseSaved(readSavedText(envFile));
    const own = [...inherited].filter(([name, value]) =>
      atStart.get(name) !== value || !saved.get(name)
    );
    return combine(envFile, new Map(own));
  };
}

function combine(envFile: string, inherited: ReadonlyMap<string, string>): Environment {
  const all = [...readSaved(envFile, inherited), ...inherited];
  return withSecretFiles(Object.fromEntries(all.filter(([, value]) => value !== "")));
}
