import { Command, CommanderError } from "commander";
import project from "../../deno.json" with { type: "json" };
import { SetupError } from "../core/mod.ts";
import { addServeCommands } from "./serve_commands.ts";

/** Runs the command line and resolves with the exit code. */
export async function runCli(args: readonly string[]): Promise<number> {
  const program = new Command("omniroute-a2a").version(project.version).exitOverride()
    .description("An A2A agent that routes prompts to LLMs.");
  addServeCommands(program);
  try {
    await program.parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    return 1;
  }
}
