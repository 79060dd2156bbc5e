import { LineCounter, parseDocument } from "yaml";
import {
  describeError,
  type Environment,
  readTextFile,
  type Secrets,
  SetupError,
} from "../core/mod.ts";
import type { Config } from "./config.ts";
import { resolveConfig } from "./resolve.ts";

const DEFAULT_FILE = "omniroute.yaml";

function parseYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  // Pretty errors quote the faulty line, which may hold a key.
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    stringKeys: true,
  });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const unquoted = /[[,]\s*\$\{/.test(text.split("\n")[line - 1] ?? "");
    const hint = unquoted ? ' Inside [ ], put a variable in quotes: ["${NAME}"].' : "";
    throw new SetupError(`line ${line}, column ${col}: ${withoutQuote(error)}.${hint}`);
  }
  try {
    return document.toJS();
  } catch (error) {
    throw new SetupError(withoutQuote(error));
  }
}

function withoutQuote(error: unknown): string {
  return describeError(error).replace(/: .*/s, "");
}

/** Whether a document says nothing, or was cut off after its first keys. `{}` is meant. */
function isBlank(document: unknown): boolean {
  const values = typeof document === "object" && document ? Object.values(document) : [document];
  return values.length > 0 && values.every((value) => value === null);
}

/** Reads the config at `path`, else at OMNIROUTE_CONFIG, else omniroute.yaml if there is one. */
export function readConfigFile(
  path: string | undefined,
  env: Environment,
  secrets: Secrets,
): { config: Config; file: string | null; blank: boolean } {
  const named = path ?? env.OMNIROUTE_CONFIG;
  const file = named ?? DEFAULT_FILE;
  const text = readTextFile(file);
  if (text === undefined) {
    if (named !== undefined) throw new SetupError(`The config file ${named} does not exist.`);
    return { config: resolveConfig({}, env, secrets), file: null, blank: true };
  }
  try {
    const document = parseYaml(text);
    return { config: resolveConfig(document, env, secrets), file, blank: isBlank(document) };
  } catch (error) {
    throw error instanceof SetupError ? new SetupError(`${file}: ${error.message}`) : error;
  }
}

export function loadConfig(path: string | undefined, env: Environment, secrets: Secrets): Config {
  return readConfigFile(path, env, secrets).config;
}
