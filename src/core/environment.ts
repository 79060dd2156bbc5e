import { statSync } from "node:fs";
import process from "node:process";
import { parseEnv } from "node:util";
import { SetupError } from "./errors.ts";
import type { Environment } from "./runtime.ts";
import { readTextFile } from "./text_file.ts";
import { fillVariables } from "./variables.ts";

const SINGLE_QUOTED = /^\s*(?:export\s+)?([\w.-]+)\s*=\s*'/gm;

function trimmed(variables: object): Map<string, string> {
  return new Map(
    Object.entries(variables).map(([name, value]) => [name.trim(), String(value).trim()]),
  );
}

/** The file's variables, with those that they use filled in. */
function readSaved(envFile: string, inherited: ReadonlyMap<string, string>): [string, string][] {
  // Python users often have a folder of this name.
  const isFile = statSync(envFile, { throwIfNoEntry: false })?.isFile();
  const text = isFile ? readTextFile(envFile) ?? "" : "";
  // Given `KEY= `, the parser would take the next line for the value.
  const saved = trimmed(parseEnv(text.replace(/=[ \t]+$/gm, "=")));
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

/** The process's variables over those of `envFile`, if there is one. An empty one is unset. */
export function readEnvironment(envFile = ".env"): Environment {
  const inherited = trimmed(process.env);
  const all = [...readSaved(envFile, inherited), ...inherited];
  return Object.fromEntries(all.filter(([, value]) => value !== ""));
}
