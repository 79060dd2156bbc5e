import { Command, Option } from "commander";
import project from "../../deno.json" with { type: "json" };
import {
  COMMANDS,
  type CommandSpec,
  EXIT_CODES,
  formatFlag,
  GROUPS,
  PROGRAM,
} from "../capabilities/mod.ts";
import { type CommandName, type Flags, PARSERS } from "./flags.ts";

type Handler<Name extends CommandName> = (flags: Flags<Name>, ...args: string[]) => Promise<void>;

/** Each is loaded only when it runs, so that no command waits for the code of another. */
const HANDLERS: { [Name in CommandName]: () => Promise<Handler<Name>> } = {
  "start": async () => (await import("./commands/serve.ts")).start,
  "demo": async () => (await import("./commands/serve.ts")).demo,
  "send": async () => (await import("./commands/send.ts")).send,
  "tasks list": async () => (await import("./commands/tasks.ts")).list,
  "tasks get": async () => (await import("./commands/tasks.ts")).get,
  "tasks cancel": async () => (await import("./commands/tasks.ts")).cancel,
  "providers list": async () => (await import("./commands/providers.ts")).list,
  "providers get": async () => (await import("./commands/providers.ts")).get,
  "providers set": async () => (await import("./commands/providers.ts")).set,
  "providers test": async () => (await import("./commands/providers.ts")).test,
  "providers models": async () => (await import("./commands/providers.ts")).models,
  "providers delete": async () => (await import("./commands/providers.ts")).remove,
  "combos list": async () => (await import("./commands/combos.ts")).list,
  "combos set": async () => (await import("./commands/combos.ts")).set,
  "combos delete": async () => (await import("./commands/combos.ts")).remove,
  "health": async () => (await import("./commands/reports.ts")).health,
  "quota": async () => (await import("./commands/reports.ts")).quota,
  "usage": async () => (await import("./commands/usage.ts")).report,
  "usage export": async () => (await import("./commands/usage.ts")).exportCsv,
  "keys list": async () => (await import("./commands/keys.ts")).list,
  "keys create": async () => (await import("./commands/keys.ts")).create,
  "keys update": async () => (await import("./commands/keys.ts")).update,
  "keys rotate": async () => (await import("./commands/keys.ts")).rotate,
  "keys revoke": async () => (await import("./commands/keys.ts")).revoke,
  "enable": async () => (await import("./commands/switch.ts")).enable,
  "disable": async () => (await import("./commands/switch.ts")).disable,
  "alerts list": async () => (await import("./commands/alerts.ts")).list,
  "alerts test": async () => (await import("./commands/alerts.ts")).test,
  "reload": async () => (await import("./commands/reload.ts")).reload,
  "catalog list": async () => (await import("./commands/catalog.ts")).list,
  "catalog update": async () => (await import("./commands/catalog.ts")).update,
  "config check": async () => (await import("./commands/config.ts")).check,
  "password reset": async () => (await import("./commands/password.ts")).reset,
};

function section(title: string, lines: readonly string[]): string {
  return [`\n${title}:`, ...lines].join("\n  ");
}

/** The command that `name` stands for, under its group if it has two words. */
function declare(program: Command, name: string): Command {
  const [word = name, subcommand] = name.split(" ");
  if (!subcommand) return program.command(word);
  const group = program.commands.find((command) => command.name() === word) ??
    program.command(word).description(GROUPS[word] ?? "");
  return group.command(subcommand, { isDefault: subcommand === "list" });
}

function addCommand(program: Command, name: CommandName): void {
  const { summary, details, args = {}, options, examples }: CommandSpec = COMMANDS[name];
  const command = declare(program, name).summary(summary)
    .description(details ? `${summary}\n\n${details}` : summary)
    .addHelpText("after", section("Examples", examples.map((line) => `${PROGRAM} ${line}`)))
    .action(async (): Promise<void> => {
      const run = await HANDLERS[name]();
      await run(command.optsWithGlobals(), ...command.processedArgs.flat());
    });
  for (const [argument, about] of Object.entries(args)) {
    // A prompt's words stay as they were typed.
    if (argument.includes("...")) command.argument(argument, about);
    else command.argument(argument, about, PARSERS.text);
  }
  for (const [key, spec] of Object.entries(options)) {
    const option = new Option(formatFlag(key, spec), spec.about);
    if (spec.type === "list") option.argParser(PARSERS.list);
    else if (spec.type !== "switch") option.argParser<unknown>(PARSERS[spec.type]);
    command.addOption(option);
  }
}

export function createProgram(): Command {
  const codes = Object.values(EXIT_CODES)
    .map(({ code, meaning }) => String(code).padEnd(5) + meaning);
  const program = new Command(PROGRAM).version(project.version).exitOverride()
    .description("An A2A agent that routes prompts to LLMs.")
    .showHelpAfterError("Add --help to see what the command takes.")
    // Unlike `process.stdout`, the console takes a closed pipe quietly.
    .configureOutput({ writeOut: (text) => console.log(text.trimEnd()) })
    .addHelpText("after", section("Exit codes", codes));
  for (const name of Object.keys(COMMANDS) as CommandName[]) addCommand(program, name);
  return program;
}
