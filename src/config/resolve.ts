import type { z } from "zod";
import { ConfigFile } from "../../schemas/config/mod.ts";
import { type Environment, type Secrets, SetupError } from "../core/mod.ts";
import { resolveCombos } from "./combos.ts";
import type { Config } from "./config.ts";
import { didYouMean, fault, pathTo } from "./fault.ts";
import { resolveProviders } from "./providers.ts";
import { tidy } from "./tidy.ts";

const ISSUES_SHOWN = 5;

function describe(issue: z.core.$ZodIssue): string {
  let problem = issue.message.replace(/^Invalid input: /, "");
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

/** Checks a config and resolves it against the catalog and `env`. Its keys join `secrets`. */
export function resolveConfig(input: unknown, env: Environment, secrets: Secrets): Config {
  const parsed = ConfigFile.safeParse(tidy(ConfigFile, input ?? {}, "", env), {
    reportInput: true,
  });
  if (!parsed.success) {
    throw new SetupError(parsed.error.issues.slice(0, ISSUES_SHOWN).map(describe).join("\n"));
  }
  const providers = resolveProviders(parsed.data.providers, env, secrets);
  const combos = resolveCombos(parsed.data.combos, providers);
  return { ...parsed.data, providers, combos };
}
