import type { z } from "zod";
import { ConfigFile } from "../../schemas/config/mod.ts";
import { type Environment, findCause, type Secrets, SetupError, wordIssue } from "../core/mod.ts";
import { resolveCombos } from "./combos.ts";
import type { Config } from "./config.ts";
import { didYouMean, fault, pathTo } from "./fault.ts";
import { resolveProviders } from "./providers.ts";
import { tidy } from "./tidy.ts";

const ISSUES_SHOWN = 5;

function describe(issue: z.core.$ZodIssue): string {
  let problem = wordIssue(issue);
  if (issue.code === "invalid_type" && issue.input === undefined) problem = "is required";
  if (issue.code === "invalid_type" && issue.expected === "string" && issue.input !== undefined) {
    problem += ". Put the value in quotes.";
  }
  if (
    issue.code === "invalid_type" && issue.expected === "number" && typeof issue.input === "string"
  ) {
    problem += ". Write it in digits, with no unit or separator, as in 8192 or 0.4.";
  }
  if (issue.code === "invalid_value") {
    problem += `. ${didYouMean(String(issue.input), issue.values.map(String))}`;
  }
  return fault(issue.path.reduce(pathTo, ""), problem.trim()).message;
}

/** Parses `input` as people type it. Without `env`, nothing in it is expanded. */
export function parseTyped<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  env?: Environment,
): z.output<Schema> {
  const parsed = schema.safeParse(tidy(schema, input, "", env), { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, ISSUES_SHOWN).map(findCause).map(describe).join("\n");
  const notExpanded = "Give the secret itself, since the API expands no variable";
  throw new SetupError(
    env ? faults : faults.replaceAll("Write a variable as ${NAME}", notExpanded),
  );
}

/** Checks a config and resolves it against the catalog and `env`. Its keys join `secrets`. */
export function resolveConfig(input: unknown, env: Environment, secrets: Secrets): Config {
  const file = parseTyped(ConfigFile, input ?? {}, env);
  const providers = resolveProviders(file.providers, env, secrets);
  const combos = resolveCombos(file.combos, providers);
  const providerSource = Object.keys(file.providers ?? {}).length > 0 ? "file" : "environment";
  return { ...file, providers, providerSource, combos };
}
