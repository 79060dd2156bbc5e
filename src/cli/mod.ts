import { CommanderError } from "commander";
import { EXIT_CODES } from "../capabilities/mod.ts";
import { SetupError } from "../core/mod.ts";
import { Exit } from "./exit.ts";
import { createProgram } from "./program.ts";
import { note } from "./terminal.ts";

/** Runs the command line and resolves with the exit code. */
export async function runCli(args: readonly string[]): Promise<number> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
    return EXIT_CODES.done.code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode && EXIT_CODES.usage.code;
    if (!(error instanceof Exit || error instanceof SetupError)) throw error;
    if (error.message) note(error.message);
    return EXIT_CODES[error instanceof Exit ? error.outcome : "failed"].code;
  }
}
