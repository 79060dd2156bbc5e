import { COMMANDS, type CommandSpec, EXIT_CODES, formatFlag, GROUPS, PROGRAM } from "./commands.ts";
import { defineEntry, type Entry, list, shell } from "./entry.ts";

/** An entry for each command, or each group of commands. */
export function cliEntries(): Entry[] {
  const byWord = Map.groupBy(
    Object.entries<CommandSpec>(COMMANDS),
    ([name]) => name.replace(/ .*/, ""),
  );
  return [...byWord].map(([word, commands]) => {
    const purpose = GROUPS[word] ?? commands[0]?.[1].summary;
    const callsServer = commands.some(([, { options }]) => "url" in options);
    return defineEntry({
      category: "cli",
      topic: word,
      name: `The ${word} command`,
      description: `Runs \`${PROGRAM} ${word}\`. Use it to ${purpose}, from a shell.`,
      commands: commands.map(([name]) => `${PROGRAM} ${name}`),
    }, (baseUrl) => [
      `In a checkout of the project, \`deno task cli\` stands for \`${PROGRAM}\`.`,
      callsServer ? `To reach this server, add \`--url ${baseUrl}\`.` : "",
      ...commands.flatMap(([name, command]) => describe(name, command)),
      list(
        "Exit codes",
        Object.values(EXIT_CODES).map(({ code, meaning }) => `${code}: ${meaning}`),
      ),
    ]);
  });
}

function describe(name: string, command: CommandSpec): string[] {
  const { summary, details = "", args = {}, options, examples } = command;
  return [
    `## \`${[PROGRAM, name, ...Object.keys(args)].join(" ")}\``,
    `Use it to ${summary}. ${details}`.trimEnd(),
    list("It takes", [
      ...Object.entries(args).map(([argument, about]) => `\`${argument}\`: ${about}`),
      ...Object.entries(options).map(([key, option]) =>
        `\`${formatFlag(key, option)}\`: ${option.about}`
      ),
    ]),
    shell(examples.map((example) => `${PROGRAM} ${example}`)),
  ];
}
