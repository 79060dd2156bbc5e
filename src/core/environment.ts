import { statSync } from "node:fs";
import process from "node:process";
import { parseEnv } from "node:util";
import { SetupError } from "./errors.ts";
import type { Environment } from "./runtime.ts";
import { readTextFile } from "./text_file.ts";
import { fillVariables } from "./variables.ts";

function tidy(variables: object): Map<string, string> {
  return new Map(
    Object.entries(variables)
      .map(([name, value]) => [name.trim(), String(value).trim()] as const)
      .filter(([, value]) => value !== ""),
  );
}

function readSaved(envFile: string): Map<string, string> {
  // Python users often have a folder of this name.
  if (!statSync(envFile, { throwIfNoEntry: false })?.isFile()) return new Map();
  // Given `KEY= `, the parser would take the next line for the value.
  return tidy(parseEnv(readTextFile(envFile)?.replace(/=[ \t]+$/gm, "=") ?? ""));
}

/** The process's variables over those of `envFile`, if there is one. */
export function readEnvironment(envFile = ".env"): Environment {
  const [saved, inherited] = [readSaved(envFile), tidy(process.env)];
  /** `filling` names the variables that wait for this one, which it cannot use in turn. */
  const valueOf = (name: string, filling: string[] = []): string | undefined => {
    const text = saved.get(name);
    if (inherited.has(name) || !text || filling.includes(name)) return inherited.get(name);
    return fillVariables(
      text,
      (used) => valueOf(used, [...filling, name]),
      (used) =>
        new SetupError(
          `${envFile}: ${name} uses \${${used}}, which is not set. Set it, or write $\${${used}} for that text.`,
        ),
    );
  };
  const names = [...saved.keys(), ...inherited.keys()];
  return Object.fromEntries(tidy(Object.fromEntries(names.map((name) => [name, valueOf(name)]))));
}
